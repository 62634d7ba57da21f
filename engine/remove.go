package engine

import (
	"fmt"

	"github.com/impatience-race/impatience/internal/games/rulebook"
)

func (p *Position) remove(cards cardSet) (err error) {
	low := cards.lowest()
	if others := cards &^ setOf(low); others != 0 && others&(others-1) == 0 {
		err = p.removePair(low, others.lowest())
	} else {
		err = p.removeSet(cards)
	}
	if err == nil && p.game.book.Mechanics.Stock == rulebook.Refill {
		p.refill()
	}
	return err
}

// removePair is removeSet for nearly every move, and looks for each card only once.
func (p *Position) removePair(a, b Card) error {
	first, err := p.find(a)
	if err != nil {
		return err
	}
	second, err := p.find(b)
	switch {
	case err != nil:
		return err
	case !p.game.matches.partners[a.n].has(b):
		return p.game.mismatch(setOf(a) | setOf(b))
	case second.index < first.index:
		first, second = second, first
	}
	p.take(second)
	p.take(first)
	return nil
}

func (p *Position) removeSet(cards cardSet) error {
	for card := range cards.all() {
		if _, err := p.find(card); err != nil {
			return err
		}
	}
	if !p.game.matches.hasNonPair(cards) {
		return p.game.mismatch(cards)
	}
	for card := range cards.all() {
		at, _ := p.find(card) // taking one free card leaves the others free
		p.take(at)
	}
	return nil
}

// mismatch tells the player why cards that are not a match cannot be removed.
func (g *Game) mismatch(set cardSet) error {
	cards := set.cards()
	advice := g.book.Advise(cards[0].Rank())
	switch len(cards) {
	case 1:
		return illegal(fmt.Sprintf("The %s cannot leave alone. %s", cards[0].name(), advice))
	case 2:
		return illegal(fmt.Sprintf("The %s and the %s are not a pair. %s", cards[0].name(), cards[1].name(), advice))
	default:
		return illegal(fmt.Sprintf("Those %d cards do not go together. %s", len(cards), advice))
	}
}

func (p *Position) canRemove() bool {
	var buf [deckSize]Card
	return p.game.matches.anyIn(setOfAll(p.free(buf[:0])))
}

func (p *Position) removals(buf []Play) []Play {
	var room [deckSize]Card
	m, free := p.game.matches, p.free(room[:0])
	all := setOfAll(free)
	later := all
	for i, card := range free {
		later &^= setOf(card)
		if m.singles.has(card) {
			buf = append(buf, Play{kind: removal, cards: setOf(card)})
		}
		for j, partners := i+1, m.partners[card.n]&later; partners != 0; j++ {
			if other := free[j]; partners.has(other) {
				partners &^= setOf(other)
				buf = append(buf, Play{kind: removal, cards: setOf(card) | setOf(other)})
			}
		}
	}
	for _, set := range m.larger {
		if set&^all == 0 {
			buf = append(buf, Play{kind: removal, cards: set})
		}
	}
	return buf
}
