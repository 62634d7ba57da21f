package layoutfile

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/impatience-race/impatience/engine"
)

var (
	// spelling brings an upper-cased card to the letters that the engine reads.
	spelling = strings.NewReplacer(
		"10", "T",
		"♣", "C", "♧", "C", "♦", "D", "♢", "D",
		"♥", "H", "♡", "H", "❤", "H", "♠", "S", "♤", "S",
	)
	// spacedSuit is a rank and its suit with a space between them: "10 ♥".
	spacedSuit = regexp.MustCompile(`(?i)\b(10|[2-9ATJQK]) ([CDHS♣♧♦♢♥♡❤♠♤](?:[^\pL\pN]|$))`)
)

// splitWords cuts a line at whatever people and programs put between cards.
func splitWords(line string) []string {
	line = strings.Map(dropInvisible, line)
	return strings.FieldsFunc(spacedSuit.ReplaceAllString(line, "$1$2"), isSeparator)
}

// dropInvisible removes zero-width characters, and the selector that a phone
// adds to draw a suit as an emoji.
func dropInvisible(r rune) rune {
	if unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
		return -1
	}
	return r
}

// isSeparator leaves "?" in its word, since it stands for a card not yet known.
// The replacement character is what a legacy encoding's spaces and quotes become.
func isSeparator(r rune) bool {
	return r != '?' && (unicode.In(r, unicode.White_Space, unicode.Cc, unicode.Punct) || strings.ContainsRune("|`>=+\ufffd", r))
}

// readCards returns the card that a word spells, or the cards if it runs
// several together, as in "A♠10♥". It returns nil for any other word.
func readCards(word string) []engine.Card {
	letters := spelling.Replace(strings.ToUpper(word))
	if len(letters)%2 != 0 {
		return nil
	}
	var cards []engine.Card
	for ; letters != ""; letters = letters[2:] {
		card, err := engine.ParseCard(letters[:2])
		if err != nil {
			// No letter is both a rank and a suit, so "♥10" has one meaning.
			if card, err = engine.ParseCard(letters[1:2] + letters[:1]); err != nil {
				return nil
			}
		}
		cards = append(cards, card)
	}
	return cards
}
