package solver

import (
	"math/bits"
	"slices"

	"github.com/impatience-race/impatience/engine"
)

// slots is a set of numbered places for cards, one bit each.
type slots uint64

const maxSlots = 64

// first and last are for a set that is not empty. Their masks change nothing,
// but show the compiler that the result is a valid index.

func (s slots) first() int { return bits.TrailingZeros64(uint64(s)) & (maxSlots - 1) }
func (s slots) last() int  { return (bits.Len64(uint64(s)) - 1) & (maxSlots - 1) }

func (s slots) count() int { return bits.OnesCount64(uint64(s)) }

// index gives each card its own number below maxSlots.
func index(c engine.Card) int {
	return c.Rank()*4 + int(suitIndex[c.Suit()])
}

var suitIndex = [...]uint8{'C': 0, 'D': 1, 'H': 2, 'S': 3}

// pairTable is a game's matches by the index of a card.
type pairTable struct {
	partners [maxSlots][]engine.Card
	alone    [maxSlots]bool // the card is a match by itself
	// simple reports that the table is the whole story: no match is larger than a
	// pair, and a card that leaves alone has no partner.
	simple bool
}

var pairsIn = func() map[*engine.Game]*pairTable {
	tables := make(map[*engine.Game]*pairTable)
	for _, game := range engine.Games() {
		tables[game] = newPairTable(game.Matches())
	}
	return tables
}()

func newPairTable(matches [][]engine.Card) *pairTable {
	t := &pairTable{simple: true}
	for _, match := range matches {
		switch a, b := match[0], match[len(match)-1]; len(match) {
		case 1:
			t.alone[index(a)] = true
		case 2:
			t.partners[index(a)] = append(t.partners[index(a)], b)
			t.partners[index(b)] = append(t.partners[index(b)], a)
		default:
			t.simple = false
		}
	}
	for i, alone := range t.alone {
		t.simple = t.simple && (!alone || t.partners[i] == nil)
	}
	return t
}

// slotted is cards that each keep one slot, so that the set of slots still
// occupied says which are left.
type slotted struct {
	cards    [maxSlots]engine.Card
	partners [maxSlots]slots // that each slot's card can leave with
	all      slots
}

// add puts cards in the next slots, and returns those.
func (s *slotted) add(cards []engine.Card) slots {
	next := s.all.count()
	added := slots(1<<copy(s.cards[next:], cards)-1) << next
	s.all |= added
	return added
}

// addPaired is add for those of the cards that do not leave alone. It overwrites cards.
func (s *slotted) addPaired(pairs *pairTable, cards []engine.Card) slots {
	return s.add(slices.DeleteFunc(cards, func(c engine.Card) bool { return pairs.alone[index(c)] }))
}

// link fills in the partners, once every card has been added.
func (s *slotted) link(pairs *pairTable) {
	var slotOf [maxSlots]slots // by index; empty for a card that is gone
	cards := s.cards[:s.all.count()]
	for i, card := range cards {
		slotOf[index(card)] = 1 << i
	}
	for i, card := range cards {
		for _, partner := range pairs.partners[index(card)] {
			s.partners[i] |= slotOf[index(partner)]
		}
	}
}

// toggle strikes a pair from the partners, or puts it back.
func (s *slotted) toggle(pair slots) {
	i, j := pair.first(), pair.last()
	s.partners[i] ^= 1 << j
	s.partners[j] ^= 1 << i
}

// maxPairs is room for the pairs that twelve free cards can make, so that a
// list of them stays on the stack.
const maxPairs = 24

// pairs appends the pairs among the free slots to buf, in slot order.
func (s *slotted) pairs(free slots, buf []slots) []slots {
	for ; free != 0; free &= free - 1 {
		i := free.first()
		for others := s.partners[i] & free; others != 0; others &= others - 1 {
			buf = append(buf, 1<<i|1<<others.first())
		}
	}
	return buf
}

// play returns the play of the cards in some slots.
func (s *slotted) play(action engine.Action, named slots, to int) engine.Play {
	cards := make([]engine.Card, 0, 2)
	for ; named != 0; named &= named - 1 {
		cards = append(cards, s.cards[named.first()])
	}
	play, err := engine.NewPlay(action, cards, to)
	if err != nil {
		panic(err) // the searches only name cards that suit the action
	}
	return play
}

// removals returns the plays that remove pairs of slots.
func (s *slotted) removals(pairs []slots) []engine.Play {
	plays := make([]engine.Play, len(pairs))
	for i, pair := range pairs {
		plays[i] = s.play(engine.Remove, pair, 0)
	}
	return plays
}

// pairOff gives each slot that has one partner left to that partner, for as long
// as there is such a slot. It reports false if that leaves a slot with none.
func pairOff(left slots, partners *[maxSlots]slots) bool {
	for todo := left; todo != 0; {
		slot := todo.first()
		todo &= todo - 1
		switch only := partners[slot] & left; {
		case only == 0:
			return false
		case only&(only-1) == 0:
			left &^= 1<<slot | only
			todo = (todo | partners[only.first()]) & left
			partners[slot], partners[only.first()] = only, 1<<slot
		}
	}
	return true
}
