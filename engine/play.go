package engine

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"
)

// Action is a kind of play. A later game may bring others.
type Action string

const (
	// Remove discards cards that go together.
	Remove Action = "remove"
	// Draw takes from the stock, in a game that lets the player do so.
	Draw Action = "draw"
	// Shift moves one card to an empty pile.
	Shift Action = "shift"
)

// kind is an Action in one byte, which keeps a Play in registers.
type kind uint8

const (
	removal kind = iota + 1
	drawing
	shifting
)

var actions = [...]Action{removal: Remove, drawing: Draw, shifting: Shift}

// Play is one thing that a player does to the cards. Plays that name the same
// cards are equal, whatever their order. The zero value is no play: it is never
// legal, and its JSON is null.
type Play struct {
	cards cardSet
	kind  kind
	to    uint8
}

// illegal is a refused play. Its text is whole sentences, shown to the player.
type illegal string

func (e illegal) Error() string { return string(e) }

// NewPlay returns a well-formed play, without allocating; whether it is legal
// is for [Position.Apply] to say. A [Draw] ignores cards, and only a [Shift] reads
// to, the index of the pile that receives its card. An error's text is written
// for the player.
func NewPlay(action Action, cards []Card, to int) (Play, error) {
	var play Play
	switch {
	case action == Remove && len(cards) == 0:
		return Play{}, illegal("Name the cards to remove.")
	case action == Remove:
		play = Play{kind: removal}
	case action == Draw:
		return Play{kind: drawing}, nil
	case action != Shift:
		return Play{}, illegal("There is no play called " + strconv.Quote(string(action)) + ".")
	case len(cards) != 1:
		return Play{}, illegal("Name the one card to shift.")
	case to < 0 || to >= maxPiles:
		return Play{}, illegal(`A shift needs "to", the index of an empty pile, counted from 0.`)
	default:
		play = Play{kind: shifting, to: uint8(to)}
	}
	for _, card := range cards {
		switch {
		case card == Card{}:
			return Play{}, illegal("One of the cards is blank.")
		case play.cards.has(card):
			return Play{}, illegal("The " + card.name() + " is named twice.")
		}
		play.cards |= setOf(card)
	}
	return play, nil
}

// Action returns the kind of play.
func (p Play) Action() Action { return actions[p.kind] }

// Cards returns the cards that the play names, by rank and then by suit.
func (p Play) Cards() []Card {
	if p.cards == 0 {
		return nil
	}
	return p.cards.cards()
}

// To returns the index of the pile that a [Shift] moves its card to, and false
// for any other play.
func (p Play) To() (pile int, ok bool) { return int(p.to), p.kind == shifting }

// String returns a form such as "remove AS KD", "draw" or "shift 7H to pile 3",
// in which piles count from 1.
func (p Play) String() string {
	words := []string{string(p.Action())}
	for card := range p.cards.all() {
		words = append(words, card.String())
	}
	if to, ok := p.To(); ok {
		words = append(words, "to pile", strconv.Itoa(to+1))
	}
	return strings.Join(words, " ")
}

type playJSON struct {
	Action Action `json:"action"`
	Cards  []Card `json:"cards,omitzero"`
	To     *int   `json:"to,omitzero"`
}

// MarshalJSON writes the form {"action":"remove","cards":["AS","KD"]}. A draw has
// no "cards", and a shift also has "to".
func (p Play) MarshalJSON() ([]byte, error) {
	if p == (Play{}) {
		return []byte("null"), nil
	}
	fields := playJSON{Action: p.Action(), Cards: p.Cards()}
	if to, ok := p.To(); ok {
		fields.To = &to
	}
	return json.Marshal(fields)
}

// UnmarshalJSON reads what [Play.MarshalJSON] writes and checks it as [NewPlay]
// does.
func (p *Play) UnmarshalJSON(data []byte) error {
	var fields *playJSON
	if err := json.Unmarshal(data, &fields); err != nil || fields == nil {
		return err
	}
	play, err := NewPlay(fields.Action, fields.Cards, *cmp.Or(fields.To, new(-1)))
	if err != nil {
		return err
	}
	*p = play
	return nil
}
