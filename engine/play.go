package engine

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
)

// Action is a kind of play.
type Action string

// Remove discards cards that go together.
const Remove Action = "remove"

// Play is one thing that a player does to the cards. Plays that name the same
// cards are equal, whatever their order. The zero value is no play: it is never
// legal, and its JSON is null.
type Play struct {
	action Action
	cards  cardSet
}

// illegal is a refused play. Its text is whole sentences, shown to the player.
type illegal string

func (e illegal) Error() string { return string(e) }

// NewPlay returns a well-formed play, without allocating; whether it is legal
// is for [Position.Apply] to say. The index to names the pile that receives a
// card, and is ignored by an action that moves none, such as [Remove]. An
// error's text is written for the player.
func NewPlay(action Action, cards []Card, to int) (Play, error) { //nolint:revive // The name documents the parameter.
	if action != Remove {
		return Play{}, illegal("There is no play called " + strconv.Quote(string(action)) + ".")
	}
	if len(cards) == 0 {
		return Play{}, illegal("Name the cards to remove.")
	}
	play := Play{action: Remove}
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
func (p Play) Action() Action { return p.action }

// Cards returns the cards that the play names, by rank and then by suit.
func (p Play) Cards() []Card {
	return slices.AppendSeq(make([]Card, 0, p.cards.size()), p.cards.all())
}

// String returns a form such as "remove AS KD".
func (p Play) String() string {
	words := []string{string(p.action)}
	for card := range p.cards.all() {
		words = append(words, card.String())
	}
	return strings.Join(words, " ")
}

type playJSON struct {
	Action Action `json:"action"`
	Cards  []Card `json:"cards"`
}

// MarshalJSON writes the form {"action":"remove","cards":["AS","KD"]}.
func (p Play) MarshalJSON() ([]byte, error) {
	if p == (Play{}) {
		return []byte("null"), nil
	}
	return json.Marshal(playJSON{p.action, p.Cards()})
}

// UnmarshalJSON reads what [Play.MarshalJSON] writes and checks it as [NewPlay]
// does.
func (p *Play) UnmarshalJSON(data []byte) error {
	var fields *playJSON
	if err := json.Unmarshal(data, &fields); err != nil || fields == nil {
		return err
	}
	play, err := NewPlay(fields.Action, fields.Cards, 0)
	if err != nil {
		return err
	}
	*p = play
	return nil
}
