package engine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// games lists every game, in the order in which players are offered them.
var games = []*Game{fourteenOut, exit}

// Game is one solitaire under one version of its rules. There is a single
// *Game for each, so games compare by pointer.
type Game struct {
	id      string
	version int // raised by any change to what is legal
	name    string
	summary string
	advice  func(rank int) string
	rules   rules
}

// rules is what differs from one game to the next. Positions pass by value
// because a pointer handed to an interface's method escapes to the heap.
type rules interface {
	// open lays out a shuffled deck. Deal codes depend on it, so it never changes.
	open(deck []Card) Layout
	// fits says why a layout does not have the game's shape.
	fits(Layout) error
	apply(Position, Play) (Position, error)
	plays(p Position, buf []Play) []Play
	// stuck reports that no further card can be removed.
	stuck(Position) bool
	matches() [][]Card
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

// Matches lists every set of cards that may be removed together once all of
// them are exposed. The caller owns the result.
func (g *Game) Matches() [][]Card { return g.rules.matches() }

// Advice maps each rank's letter, "A" to "K", to a sentence that tells a player
// what the rank pairs with. The caller owns the result.
func (g *Game) Advice() map[string]string {
	advice := make(map[string]string, len(rankLetters))
	for i, letter := range rankLetters {
		advice[string(letter)] = g.advice(i + 1)
	}
	return advice
}

// adviseTotal is the advice for a rank that pairs by adding up to total.
func adviseTotal(rank, total int) string {
	partner := withArticle(total - rank)
	if rank == total-rank {
		partner = "another " + rankNames[rank]
	}
	// "A 2" would read as an Ace and a 2.
	return fmt.Sprintf("Each %s pairs with %s to make %d.", rankNames[rank], partner, total)
}

func withArticle(rank int) string {
	if rank == ace || rank == 8 {
		return "an " + rankNames[rank]
	}
	return "a " + rankNames[rank]
}
