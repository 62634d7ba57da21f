package layoutfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/impatience-race/impatience/engine"
)

// row is a line that has words in it, or a pile of a JSON layout.
type row struct {
	place   string // "line 7", for messages
	cards   []engine.Card
	unknown []string // the words that are not cards
	spare   bool     // it is labelled as the stock or the reserve
}

func newRow(place string, words []string) row {
	r := row{place: place}
	for _, word := range words {
		if cards := readCards(word); cards != nil {
			r.cards = append(r.cards, cards...)
		} else {
			r.unknown = append(r.unknown, word)
		}
	}
	return r
}

// isPile tells a pile with a typing mistake from a title in which a word, such
// as "as", happens to spell a card.
func (r row) isPile() bool { return len(r.cards) > len(r.unknown) }

// readRows returns the rows that should be the piles, of which there should be want.
func readRows(text string, want int) ([]row, error) {
	if strings.Contains(text, "{") && strings.Contains(text, `"piles"`) {
		return jsonRows(text)
	}
	var piles, spares []row
	for _, r := range trimProse(textRows(text), want) {
		if r.spare {
			spares = append(spares, r)
		} else {
			piles = append(piles, r)
		}
	}
	return append(piles, spares...), nil
}

var (
	comment    = regexp.MustCompile(`(?:#\D|#$|//).*`)
	spareLabel = regexp.MustCompile(`(?i)^[\s"'|*-]*(?:stock|reserve)\b`)
	// label is a pile's name: "Pile 3", "#3", "3." or anything short before a colon.
	label = regexp.MustCompile(`(?i)^[\s"'|*-]*(?:(?:pile|column|col|stack|row|#)\s*#?\d+\b|\d+[.)]|[\pL\pN ]{1,12}:)`)
)

// dropLabel keeps what looks like a label if it is a card, as in "AS:KD:7H".
func dropLabel(line string) string {
	name := label.FindString(line)
	if newRow("", splitWords(name)).isPile() {
		return line
	}
	return line[len(name):]
}

// textRows returns the lines that have words in them, less comments and labels.
func textRows(text string) []row {
	var rows []row
	piles := 0
	for i, line := range strings.Split(text, "\n") {
		spare := spareLabel.FindString(line)
		words := splitWords(dropLabel(comment.ReplaceAllString(line[len(spare):], "")))
		// A bare number is a label only if it counts the piles, from 0 or 1.
		// Any other is more likely a card that has lost its suit.
		if len(words) > 0 && (words[0] == strconv.Itoa(piles) || words[0] == strconv.Itoa(piles+1)) {
			words = words[1:]
		}
		if len(words) == 0 {
			continue
		}
		r := newRow(fmt.Sprintf("line %d", i+1), words)
		r.spare = spare != ""
		if r.isPile() {
			piles++
		}
		rows = append(rows, r)
	}
	return rows
}

// jsonRows returns the piles of a JSON object such as `deal --json` prints.
func jsonRows(text string) ([]row, error) {
	var layout struct {
		Piles   [][]string `json:"piles"`
		Stock   []string   `json:"stock"`
		Reserve []string   `json:"reserve"`
	}
	if err := json.Unmarshal([]byte(text), &layout); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return nil, fmt.Errorf("line %d: the JSON is malformed: %w", 1+strings.Count(text[:syntax.Offset], "\n"), err)
		}
		return nil, errors.New(`the JSON is not of the form {"piles":[["AS","KD"]]}`)
	}
	var rows []row
	for i, pile := range layout.Piles {
		rows = append(rows, newRow(fmt.Sprintf("row %d", i+1), pile))
	}
	if spare := slices.Concat(layout.Reserve, layout.Stock); len(spare) > 0 {
		rows = append(rows, newRow("the stock or reserve", spare))
		rows[len(rows)-1].spare = true
	}
	return rows, nil
}

// trimProse drops the titles above the piles and the notes below them. The
// number of piles wanted settles a doubtful line at either edge: with too many
// it is prose that happens to spell cards, and with too few it is a pile that is
// too mistyped to look like one.
func trimProse(rows []row, want int) []row {
	first := slices.IndexFunc(rows, row.isPile)
	if first < 0 {
		return nil
	}
	end := len(rows)
	for !rows[end-1].isPile() {
		end--
	}
	for end-first > want && rows[first].resemblesProse() {
		first++
	}
	for end-first > want && rows[end-1].resemblesProse() {
		end--
	}
	if end-first < want && first > 0 && !rows[first-1].resemblesProse() {
		first--
	}
	if end-first < want && end < len(rows) && !rows[end].resemblesProse() {
		end++
	}
	return rows[first:end]
}

// resemblesProse reports whether some word is too long to be a mistyped card.
func (r row) resemblesProse() bool {
	return slices.ContainsFunc(r.unknown, func(word string) bool { return utf8.RuneCountInString(word) > len("10H") })
}
