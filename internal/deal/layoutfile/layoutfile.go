// Package layoutfile reads a game's opening layout as people type it, paste it
// or save it from a spreadsheet: one pile a line, buried card first, and then
// the stock or the reserve.
//
// It forgives whatever has only one meaning, such as spelling, separators,
// labels and titles. It never guesses at the cards themselves: a layout that is
// not one whole deck in the game's shape is refused with the line and the cause.
package layoutfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/impatience-race/impatience/engine"
)

// Parse returns the opening position that text, from [Decode], describes.
func Parse(text string, game *engine.Game) (engine.Position, error) {
	layout := game.Deal(0).Position().Layout() // every deal has the same shape and deck
	model := slices.Concat(layout.Piles, [][]engine.Card{layout.Reserve, layout.Stock})
	lines := len(slices.DeleteFunc(slices.Clone(model), func(cards []engine.Card) bool { return len(cards) == 0 }))
	rows, err := readRows(text, lines)
	if err != nil {
		return engine.Position{}, err
	}
	if len(rows) == 0 {
		return engine.Position{}, fmt.Errorf("no piles found: %s needs %d lines of cards such as AS 10H 7D", game.Name(), lines)
	}
	if err := checkCards(rows, model); err != nil {
		return engine.Position{}, err
	}
	if r, err := checkShape(rows, layout, game.Name()); err != nil {
		return engine.Position{}, fmt.Errorf("%s: %w%s", r.place, err, missing(rows, model))
	}
	cards := cardsOf(rows)
	for _, part := range model {
		cards = cards[copy(part, cards):]
	}
	return game.NewPosition(layout)
}

// checkCards reports the first word that is not a card, or else the first card
// that is repeated.
func checkCards(rows []row, model [][]engine.Card) error {
	for _, r := range rows {
		if len(r.unknown) > 0 {
			return fmt.Errorf("%s: %.24q is not a card: write a rank (A, 2 to 10, J, Q, K), then a suit (C, D, H, S)", r.place, r.unknown[0])
		}
	}
	seenAt := make(map[engine.Card]string)
	for _, r := range rows {
		for _, card := range r.cards {
			if place, ok := seenAt[card]; ok {
				return fmt.Errorf("%s: %s is repeated: it is already on %s%s", r.place, card, place, missing(rows, model))
			}
			seenAt[card] = r.place
		}
	}
	return nil
}

// missing names the cards that no row has, as a clause to end a message with.
func missing(rows []row, model [][]engine.Card) string {
	var absent []string
	for _, card := range slices.Concat(model...) {
		if !slices.ContainsFunc(rows, func(r row) bool { return slices.Contains(r.cards, card) }) {
			absent = append(absent, card.String())
		}
	}
	slices.Sort(absent)
	const worthListing = 10
	switch {
	case len(absent) == 0:
		return ""
	case len(absent) == 1:
		return "; " + absent[0] + " is missing"
	case len(absent) <= worthListing:
		return "; " + strings.Join(absent, ", ") + " are missing"
	default:
		return fmt.Sprintf("; %d cards are missing", len(absent))
	}
}
