package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/impatience-race/impatience/internal/games/rulebook"
)

// games holds the games of the rulebook, in its order.
var games = func() []*Game {
	games := make([]*Game, len(rulebook.Games))
	for i, book := range rulebook.Games {
		games[i] = &Game{book: *book, rules: book.Rules(), matches: newMatches(book.Matches)}
	}
	return games
}()

// Game is one solitaire under one version of its rules. There is a single *Game
// for each, so games compare by pointer. They come from [Games], [GameByID] and
// [GameByRules]; the zero value is no game.
type Game struct {
	book    rulebook.Game // a copy, which spares each move a pointer to follow
	rules   string
	matches *matches
}

// Games returns every game. A later release may have more, and in another order.
func Games() []*Game { return slices.Clone(games) }

// GameByID returns the game with an id such as "fourteen".
func GameByID(id string) (*Game, error) {
	for _, g := range games {
		if g.ID() == id {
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
func (g *Game) ID() string { return g.book.ID }

// Name is the game's name for players, such as "Fourteen Out".
func (g *Game) Name() string { return g.book.Name }

// Rules is the game's versioned rules profile, such as "fourteen/1". What is
// legal under a profile never changes.
func (g *Game) Rules() string { return g.rules }

// Summary tells a player in one line which cards go together.
func (g *Game) Summary() string { return g.book.Summary }
