package wire

import "github.com/impatience-race/impatience/engine"

// Game is a game that can be raced.
type Game struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Rules   string `json:"rules"`
	Summary string `json:"summary"`
}

func newGame(g *engine.Game) Game { return Game{g.ID(), g.Name(), g.Rules(), g.Summary()} }

// NewGames returns games as clients see them.
func NewGames(games []*engine.Game) []Game { return each(games, newGame) }

// GameInFull is a Game with what a client needs to predict its plays.
type GameInFull struct {
	Game
	Matches [][]engine.Card   `json:"matches"`
	Advice  map[string]string `json:"advice"`
}

// NewGameInFull returns all that clients are told of a game.
func NewGameInFull(g *engine.Game) GameInFull { return GameInFull{newGame(g), g.Matches(), g.Advice()} }
