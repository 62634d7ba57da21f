package engine

import (
	"fmt"
)

// maxMatch is the most cards that any game removes at once.
const maxMatch = 3

func (p *Position) remove(cards cardSet) error {
	var (
		spots [maxMatch]spot
		n     int
		err   error
	)
	for rest := cards; rest != 0 && n < maxMatch; rest, n = rest&(rest-1), n+1 {
		if spots[n], err = p.find(rest.lowest()); err != nil {
			return err
		}
	}
	if !p.game.matches.has(cards) {
		return p.game.mismatch(cards)
	}
	for i, at := range spots[:n] {
		p.take(at)
		for j := i + 1; j < n; j++ {
			if spots[j].index > at.index {
				spots[j].index--
			}
		}
	}
	if p.game.mechanics.Stock == Refill {
		p.refill()
	}
	return nil
}

// mismatch tells the player why cards that are not a match cannot be removed.
func (g *Game) mismatch(set cardSet) error {
	cards := set.cards()
	advice := g.advice(cards[0].Rank())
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
