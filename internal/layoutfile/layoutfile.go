// Package layoutfile reads a game's opening layout as people type it, paste it
// or save it from a spreadsheet: one pile a line, buried card first.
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
	model := game.Deal(0).Position().Layout().Piles // every deal has the same shape and deck
	rows, err := readRows(text, len(model))
	if err != nil {
		return engine.Position{}, err
	}
	if len(rows) == 0 {
		return engine.Position{}, fmt.Errorf("no piles found: %s needs %d lines of cards such as AS 10H 7D", game.Name(), len(model))
	}
	if err := checkCards(rows, model); err != nil {
		return engine.Position{}, err
	}
	if err := checkShape(rows, model, game.Name()); err != nil {
		return engine.Position{}, err
	}
	var layout engine.Layout
	for _, r := range rows {
		layout.Piles = append(layout.Piles, r.cards)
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

func checkShape(rows []row, model [][]engine.Card, gameName string) error {
	if len(rows) != len(model) {
		r := rows[min(len(rows)-1, len(model))]
		return fmt.Errorf("%s: %s has %d piles, one to a line, but this layout has %d%s",
			r.place, gameName, len(model), len(rows), missing(rows, model))
	}
	for i, r := range rows {
		if len(r.cards) != len(model[i]) {
			return fmt.Errorf("%s: pile %d of %s needs %d cards but has %d%s",
				r.place, i+1, gameName, len(model[i]), len(r.cards), missing(rows, model))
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
