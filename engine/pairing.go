package engine

import "fmt"

// pairing is the rules of a game in which the whole deck is dealt into piles,
// and the only play is to remove two exposed cards that go together.
type pairing struct {
	sizes    []int                 // of the piles, as dealt
	partners [deckSize + 1]cardSet // by Card.n
}

// newPairing tabulates pair, which is asked about each two cards once, the
// earlier in deck order first.
func newPairing(sizes []int, pair func(low, high Card) bool) *pairing {
	r := &pairing{sizes: sizes}
	for low := range fullDeck.all() {
		for high := range fullDeck.all() {
			if low.n < high.n && pair(low, high) {
				r.partners[low.n] |= setOf(high)
				r.partners[high.n] |= setOf(low)
			}
		}
	}
	return r
}

func (r *pairing) open(deck []Card) Layout {
	piles := make([][]Card, len(r.sizes))
	for i, size := range r.sizes {
		piles[i], deck = deck[:size], deck[size:]
	}
	return Layout{Piles: piles}
}

func (r *pairing) fits(l Layout) error {
	if len(l.Piles) != len(r.sizes) {
		return fmt.Errorf("the game has %d piles, not %d", len(r.sizes), len(l.Piles))
	}
	for i, pile := range l.Piles {
		if len(pile) > r.sizes[i] {
			return fmt.Errorf("pile %d holds at most %d cards, not %d", i+1, r.sizes[i], len(pile))
		}
	}
	return nil
}

func (r *pairing) apply(p Position, play Play) (Position, error) {
	if play.action != Remove || play.cards.size() != 2 {
		return p, illegal("Cards are removed two at a time.")
	}
	low := play.cards.lowest()
	high := (play.cards &^ setOf(low)).lowest()
	lowPile, err := p.exposing(low)
	if err != nil {
		return p, err
	}
	highPile, err := p.exposing(high)
	if err != nil {
		return p, err
	}
	if !r.partners[low.n].has(high) {
		return p, illegal(fmt.Sprintf("The %s and the %s are not a pair. %s", low.name(), high.name(), p.game.advice(low.Rank())))
	}
	p.pop(lowPile)
	p.pop(highPile)
	return p, nil
}

func (r *pairing) plays(p Position, buf []Play) []Play {
	later := p.exposed()
	for i := range r.sizes {
		card := p.top(i)
		later &^= setOf(card)
		partners := r.partners[card.n] & later
		for j := i + 1; partners != 0; j++ {
			if other := p.top(j); partners.has(other) {
				partners &^= setOf(other)
				buf = append(buf, Play{action: Remove, cards: setOf(card) | setOf(other)})
			}
		}
	}
	return buf
}

func (r *pairing) stuck(p Position) bool {
	exposed := p.exposed()
	for card := range exposed.all() {
		if r.partners[card.n]&exposed != 0 {
			return false
		}
	}
	return true
}

func (r *pairing) matches() [][]Card {
	var pairs [][]Card
	for low := range fullDeck.all() {
		for high := range r.partners[low.n].all() {
			if low.n < high.n {
				pairs = append(pairs, []Card{low, high})
			}
		}
	}
	return pairs
}
