package wire

import "github.com/impatience-race/impatience/engine"

// Game is a game that can be raced.
type Game struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Rules   string `json:"rules"`
	Summary string `json:"summary"`
}

// NewGames returns games as clients see them.
func NewGames(games []*engine.Game) []Game {
	return each(games, func(g *engine.Game) Game { return Game{g.ID(), g.Name(), g.Rules(), g.Summary()} })
}
