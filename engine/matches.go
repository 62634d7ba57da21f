package engine

import (
	"slices"

	"github.com/impatience-race/impatience/internal/games/rulebook"
)

// matches is the sets of cards that a game lets a player remove.
type matches struct {
	all      []cardSet             // in deck order
	singles  cardSet               // the cards that leave alone
	partners [deckSize + 1]cardSet // by Card.n
	larger   []cardSet             // the sets of three or more
}

func newMatches(kinds []rulebook.Match) *matches {
	m := &matches{}
	for _, kind := range kinds {
		for _, set := range ofRanks(kind.Ranks...) {
			if !kind.MixedSuits || mixesSuits(set.cards()) {
				m.all = append(m.all, set)
			}
		}
	}
	slices.SortFunc(m.all, func(a, b cardSet) int {
		return slices.CompareFunc(a.cards(), b.cards(), func(x, y Card) int { return int(x.n) - int(y.n) })
	})
	m.all = slices.Compact(m.all)
	for _, set := range m.all {
		switch set.size() {
		case 1:
			m.singles |= set
		case 2:
			for card := range set.all() {
				m.partners[card.n] |= set &^ setOf(card)
			}
		default:
			m.larger = append(m.larger, set)
		}
	}
	return m
}

// ofRanks returns every set that has one card for each of the given ranks.
func ofRanks(ranks ...int) []cardSet {
	if len(ranks) == 0 {
		return []cardSet{0}
	}
	var sets []cardSet
	for _, rest := range ofRanks(ranks[1:]...) {
		for card := range (fullDeck &^ rest).all() {
			if card.Rank() == ranks[0] {
				sets = append(sets, rest|setOf(card))
			}
		}
	}
	return sets
}

func mixesSuits(cards []Card) bool {
	return slices.ContainsFunc(cards, func(c Card) bool { return c.Suit() != cards[0].Suit() })
}

// hasNonPair reports whether set is a match of one card, or of more than two.
func (m *matches) hasNonPair(set cardSet) bool {
	return set.size() == 1 && m.singles&set != 0 || slices.Contains(m.larger, set)
}

// anyIn reports whether some match is wholly among the given cards.
func (m *matches) anyIn(cards cardSet) bool {
	for card := range cards.all() {
		if m.partners[card.n]&cards != 0 {
			return true
		}
	}
	return m.singles&cards != 0 || slices.ContainsFunc(m.larger, func(set cardSet) bool { return set&^cards == 0 })
}

// Matches lists every set of cards that may be removed together once all of
// them are free. The caller owns the result.
func (g *Game) Matches() [][]Card {
	sets := make([][]Card, len(g.matches.all))
	for i, set := range g.matches.all {
		sets[i] = set.cards()
	}
	return sets
}
