package layoutfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/games/rulebook"
)

// Format writes an opening as text that [Parse] reads, under a line that explains it.
func Format(opening engine.Position) string {
	var text strings.Builder
	layout := opening.Layout()
	if covers := rulebook.Of(opening.Game()).Mechanics.Covers; covers != nil {
		text.WriteString("Each line is a row, whose cards are covered by those of the next.\n")
		writeRows(&text, layout.Piles, covers)
	} else {
		text.WriteString("Each line is a pile, from its buried card to its exposed one.\n\n")
		for i, pile := range layout.Piles {
			fmt.Fprintf(&text, "%2d: %s\n", i+1, join(pile))
		}
	}
	if len(layout.Reserve) > 0 {
		fmt.Fprintf(&text, "\nReserve: %s\n", join(layout.Reserve))
	}
	if len(layout.Stock) > 0 {
		fmt.Fprintf(&text, "\nStock: %s\nThe stock is drawn from the end of its line.\n", join(layout.Stock))
	}
	return text.String()
}

// writeRows starts a row at each pile that is the first to cover the previous row.
func writeRows(text *strings.Builder, piles [][]engine.Card, covers [][]int) {
	var rows []string
	for start := 0; start < len(piles); {
		end := len(piles)
		if len(covers[start]) > 0 {
			end = covers[start][0]
		}
		rows, start = append(rows, join(slices.Concat(piles[start:end]...))), end
	}
	for _, row := range rows {
		fmt.Fprintf(text, "\n%*s", (len(rows[len(rows)-1])+len(row))/2, row)
	}
	text.WriteString("\n")
}

func join(cards []engine.Card) string {
	words := make([]string, len(cards))
	for i, card := range cards {
		words[i] = card.String()
	}
	return strings.Join(words, " ")
}
