package layoutfile

import (
	"fmt"
	"slices"

	"github.com/impatience-race/impatience/engine"
)

// checkShape returns the row at which the rows depart from an opening's shape, and
// how. Where line breaks cannot change the meaning they are free: within a stock
// or a reserve, between places that hold one card each, and in a whole deck for those.
func checkShape(rows []row, model engine.Layout, gameName string) (row, error) {
	rest, restName := model.Reserve, "reserve"
	if len(rest) == 0 {
		rest, restName = model.Stock, "stock"
	}
	last, piles := rows[len(rows)-1], len(model.Piles)
	if len(rows) == 1 && len(model.Piles[0]) == 1 && len(last.cards) == piles+len(rest) {
		return row{}, nil // a whole deck on one line
	}
	if len(rows) < piles && len(model.Piles[0]) > 1 || len(rows) > piles && len(rest) == 0 {
		return rows[min(len(rows)-1, piles)], fmt.Errorf("%s has %d piles, one to a line, but this layout has %d", gameName, piles, len(rows))
	}
	if slices.ContainsFunc(model.Piles, func(pile []engine.Card) bool { return len(pile) > 1 }) {
		for i, pile := range model.Piles {
			if len(rows[i].cards) != len(pile) {
				return rows[i], fmt.Errorf("pile %d of %s needs %d cards but has %d", i+1, gameName, len(pile), len(rows[i].cards))
			}
		}
		rows = rows[piles:]
	} else {
		for laid := 0; laid < piles && len(rows) > 0; rows = rows[1:] {
			if len(rows[0].cards) > piles-laid || rows[0].spare {
				return rows[0], fmt.Errorf("%s lays out %d cards before its %s, which starts a line, but %d come before this one", gameName, piles, restName, laid)
			}
			laid += len(rows[0].cards)
		}
	}
	if n := len(cardsOf(rows)); n != len(rest) {
		return last, fmt.Errorf("the %s of %s needs %d cards but has %d", restName, gameName, len(rest), n)
	}
	return row{}, nil
}

func cardsOf(rows []row) (cards []engine.Card) {
	for _, r := range rows {
		cards = append(cards, r.cards...)
	}
	return cards
}
