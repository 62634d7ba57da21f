package engine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// games lists every game, in the order in which players are offered them.
var games = []*Game{fourteenOut, exit, nestor, pyramid, baroness, elevens}

// Game is one solitaire under one version of its rules. There is a single
// *Game for each, so games compare by pointer.
type Game struct {
	id      string
	version int // raised by any change to what is legal
	name    string
	main    bool
	summary string
	advice  func(rank int) string

	shape     shape
	mechanics Mechanics
	matches   *matches
	grading   Grading
}

// Games returns every game.
func Games() []*Game { return slices.Clone(games) }

// GameByID returns the game with an id such as "fourteen".
func GameByID(id string) (*Game, error) {
	for _, g := range games {
		if g.id == id {
			return g, nil
		}
	}
	return nil, fmt.Errorf("there is no game %.32q; the games are %s", id, listGames((*Game).ID))
}

// GameByRules returns the game with a rules profile such as "fourteen/1". A
// stored race names its profile, so that it is never judged by other rules.
func GameByRules(profile string) (*Game, error) {
	for _, g := range games {
		if g.Rules() == profile {
			return g, nil
		}
	}
	return nil, fmt.Errorf("this release does not have the rules %.32q; it has %s", profile, listGames((*Game).Rules))
}

func listGames(label func(*Game) string) string {
	labels := make([]string, len(games))
	for i, g := range games {
		labels[i] = label(g)
	}
	return strings.Join(labels, ", ")
}

// ID is the game's name in deal codes and URLs, such as "fourteen".
func (g *Game) ID() string { return g.id }

// Name is the game's name for players, such as "Fourteen Out".
func (g *Game) Name() string { return g.name }

// Rules is the game's versioned rules profile, such as "fourteen/1".
func (g *Game) Rules() string { return g.id + "/" + strconv.Itoa(g.version) }

// Summary tells a player in one line which cards go together.
func (g *Game) Summary() string { return g.summary }

// Main reports whether the game is one of the few that players are offered first.
func (g *Game) Main() bool { return g.main }
