package solver

import (
	"math/bits"

	"github.com/impatience-race/impatience/engine"
)

// slots is a set of places on a board, one bit each. Slots are numbered pile by
// pile from the buried card up, so the card under slot i is in slot i-1, unless
// i is the bottom of its pile.
type slots uint64

const maxSlots = 64

// first and last are for a set that is not empty. Their masks change nothing,
// but show the compiler that the result is a valid index.

func (s slots) first() int { return bits.TrailingZeros64(uint64(s)) & (maxSlots - 1) }
func (s slots) last() int  { return (bits.Len64(uint64(s)) - 1) & (maxSlots - 1) }

func (s slots) count() int { return bits.OnesCount64(uint64(s)) }

// board is a position compiled for search. Cards never change places, so the
// set of slots still occupied describes any position that play can reach.
type board struct {
	cards [maxSlots]engine.Card
	// partners holds the slots that each slot's card can leave with. Its own
	// pile is left out, since two cards of one pile are never both exposed.
	partners           [maxSlots]slots
	all, tops, bottoms slots
}

// partnersIn holds each game's pairs by card, so that a board is quick to build.
var partnersIn = func() map[*engine.Game]*[maxSlots][]engine.Card {
	tables := make(map[*engine.Game]*[maxSlots][]engine.Card)
	for _, game := range engine.Games() {
		var table [maxSlots][]engine.Card
		for _, pair := range game.Matches() {
			table[index(pair[0])] = append(table[index(pair[0])], pair[1])
			table[index(pair[1])] = append(table[index(pair[1])], pair[0])
		}
		tables[game] = &table
	}
	return tables
}()

// index gives each card its own number below maxSlots.
func index(c engine.Card) int {
	return c.Rank()*4 + int(suitIndex[c.Suit()])
}

var suitIndex = [...]uint8{'C': 0, 'D': 1, 'H': 2, 'S': 3}

func newBoard(p engine.Position) board {
	var (
		b      board
		slotOf [maxSlots]slots // by index; empty for a card that is gone
		pileOf [maxSlots]slots // by slot
		next   int
	)
	for _, pile := range p.Layout().Piles {
		if len(pile) == 0 {
			continue
		}
		whole := slots(1<<len(pile)-1) << next
		b.all |= whole
		b.bottoms |= 1 << whole.first()
		b.tops |= 1 << whole.last()
		for _, card := range pile {
			b.cards[next], slotOf[index(card)], pileOf[next] = card, 1<<next, whole
			next++
		}
	}
	partners := partnersIn[p.Game()]
	for i, card := range b.cards[:next] {
		for _, partner := range partners[index(card)] {
			b.partners[i] |= slotOf[index(partner)] &^ pileOf[i]
		}
	}
	return b
}

// under returns the slots that lie directly under those of s.
func (b *board) under(s slots) slots { return (s &^ b.bottoms) >> 1 }

// over returns the slots that lie directly on those of s.
func (b *board) over(s slots) slots { return (s &^ b.tops) << 1 }

// maxPairs is room for the pairs that twelve exposed cards can make, so that a
// list of them stays on the stack.
const maxPairs = 24

// pairs appends the legal pairs among the exposed slots to buf, in the order of
// [engine.Position.Plays].
func (b *board) pairs(exposed slots, buf []slots) []slots {
	for ; exposed != 0; exposed &= exposed - 1 {
		i := exposed.first()
		for others := b.partners[i] & exposed; others != 0; others &= others - 1 {
			buf = append(buf, 1<<i|1<<others.first())
		}
	}
	return buf
}

// play returns the play that removes a pair of slots.
func (b *board) play(pair slots) engine.Play {
	play, err := engine.NewPlay(engine.Remove, []engine.Card{b.cards[pair.first()], b.cards[pair.last()]}, 0)
	if err != nil {
		panic(err) // two slots of a position always hold two different cards
	}
	return play
}
