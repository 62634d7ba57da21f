package wire

import (
	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/rulebook"
)

// Game is a game that can be raced.
type Game struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Rules   string `json:"rules"`
	Summary string `json:"summary"`
	Main    bool   `json:"main"`
}

func newGame(g *engine.Game) Game {
	return Game{g.ID(), g.Name(), g.Rules(), g.Summary(), rulebook.Of(g).Main}
}

// NewGames returns games as clients see them.
func NewGames(games []*engine.Game) []Game { return each(games, newGame) }

// gameRules is what a client needs to predict a game's plays.
type gameRules struct {
	Matches [][]engine.Card   `json:"matches"`
	Advice  map[string]string `json:"advice"`
	rulebook.Mechanics
}

func newGameRules(g *engine.Game) gameRules {
	return gameRules{g.Matches(), rulebook.Of(g).Advice(), rulebook.Of(g).Mechanics}
}

// GameInFull is a Game with its rules.
type GameInFull struct {
	Game
	gameRules
}

// NewGameInFull returns all that clients are told of a game.
func NewGameInFull(g *engine.Game) GameInFull { return GameInFull{newGame(g), newGameRules(g)} }
