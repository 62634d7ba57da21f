// Package rulebook describes each game as data, in a file of its own. The engine
// plays by these descriptions. They are kept out of it because whatever it exports
// is promised for good, and a later game may need describing in other terms.
package rulebook

import "strconv"

// Games lists every game, in the order in which players are offered them. The list
// and its games are shared, and never modified.
var Games = []*Game{fourteenOut, exit, nestor, pyramid, baroness, elevens}

// Game is one solitaire under one version of its rules.
type Game struct {
	ID      string
	Version int // raised by any change to what is legal
	Name    string
	Main    bool                  // it is one of the few that players are offered first
	Summary string                // tells a player in one line which cards go together
	Advise  func(rank int) string // tells a player what a rank leaves with

	Shape     Shape
	Mechanics Mechanics
	Matches   []Match
	Grading   Grading
}

// Rules is the game's versioned rules profile, such as "fourteen/1".
func (g *Game) Rules() string { return g.ID + "/" + strconv.Itoa(g.Version) }

var byRules = func() map[string]*Game {
	games := make(map[string]*Game, len(Games))
	for _, g := range Games {
		games[g.Rules()] = g
	}
	return games
}()

// Of returns the description of one of the engine's games.
func Of(game interface{ Rules() string }) *Game { return byRules[game.Rules()] }
