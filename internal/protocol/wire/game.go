package wire

import (
	"encoding/json"
	"slices"
	"sync"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/games/rulebook"
)

// Game is a game that can be raced.
type Game struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Rules     string `json:"rules"`
	Summary   string `json:"summary"`
	Main      bool   `json:"main"`
	PairsOnly bool   `json:"pairsOnly"`
	PilesOnly bool   `json:"pilesOnly"`
}

// Games returns every game. The caller must not change the result.
var Games = sync.OnceValue(func() []Game { return Each(engine.Games(), newGame) })

func newGame(g *engine.Game) Game {
	book, dealt := rulebook.Of(g), g.Deal(0).Position().Layout()
	return Game{
		ID:        g.ID(),
		Name:      g.Name(),
		Rules:     g.Rules(),
		Summary:   g.Summary(),
		Main:      book.Main,
		PairsOnly: !slices.ContainsFunc(g.Matches(), func(cards []engine.Card) bool { return len(cards) != 2 }),
		PilesOnly: len(dealt.Stock)+len(dealt.Reserve) == 0 && book.Mechanics.Covers == nil && !book.Mechanics.Shifts,
	}
}

// GameInFull is a Game with all that predicts its plays.
type GameInFull struct {
	Game
	Mechanics json.RawMessage `json:"mechanics"`
}

// NewGameInFull returns all that clients are told of a game.
func NewGameInFull(g *engine.Game) GameInFull { return GameInFull{newGame(g), mechanicsOf()[g]} }

// mechanicsOf holds each game's mechanics, encoded once since every board has them.
var mechanicsOf = sync.OnceValue(func() map[*engine.Game]json.RawMessage {
	all := map[*engine.Game]json.RawMessage{}
	for _, g := range engine.Games() {
		book := rulebook.Of(g)
		all[g] = Encode(struct {
			Summary string            `json:"summary"`
			Advice  map[string]string `json:"advice"`
			Matches [][]engine.Card   `json:"matches"`
			rulebook.Mechanics
		}{g.Summary(), book.Advice(), g.Matches(), book.Mechanics})
	}
	return all
})
