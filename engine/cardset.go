package engine

import (
	"iter"
	"math/bits"
	"slices"
)

// cardSet has bit n set for each card it holds.
type cardSet uint64

const fullDeck cardSet = (1<<deckSize - 1) << 1

func setOf(c Card) cardSet        { return 1 << (c.n % 64) }
func (s cardSet) has(c Card) bool { return s&setOf(c) != 0 }
func (s cardSet) size() int       { return bits.OnesCount64(uint64(s)) }

// lowest is the first card in deck order of a set that is not empty.
func (s cardSet) lowest() Card { return Card{uint8(bits.TrailingZeros64(uint64(s)))} }

func setOfAll(cards []Card) (s cardSet) {
	for _, c := range cards {
		s |= setOf(c)
	}
	return s
}

// cards lists the cards in deck order.
func (s cardSet) cards() []Card { return slices.AppendSeq(make([]Card, 0, s.size()), s.all()) }

// all yields the cards in deck order.
func (s cardSet) all() iter.Seq[Card] {
	return func(yield func(Card) bool) {
		for rest := s; rest != 0; rest &= rest - 1 {
			if !yield(rest.lowest()) {
				return
			}
		}
	}
}
