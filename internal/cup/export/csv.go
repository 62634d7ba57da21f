// Package export writes a cup for other programs: its table for a spreadsheet, and its date for a calendar.
package export

import (
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"strconv"

	"github.com/impatience-race/impatience/internal/protocol/wire"
)

// byteOrderMark is what tells Excel that a file is UTF-8.
const byteOrderMark = "\uFEFF"

// CSV writes a table with a row for each entrant and a column of points for each round. A missed round is empty.
func CSV(w io.Writer, view wire.CupView) error {
	if _, err := io.WriteString(w, byteOrderMark); err != nil {
		return err
	}
	rows := [][]string{header(view.Cup)}
	for _, s := range view.Standings {
		rows = append(rows, row(view.Cup, s))
	}
	out := csv.NewWriter(w)
	out.UseCRLF = true
	return out.WriteAll(rows)
}

func header(cup wire.Cup) []string {
	cells := []string{"Place", "Name", "Points", "Clears", "Time (s)"}
	for _, round := range cup.Rounds {
		cells = append(cells, fmt.Sprintf("Round %d", round.Number))
		if round.Void {
			cells[len(cells)-1] += " (void)"
		}
	}
	if len(cup.Teams) > 0 {
		cells = append(cells, "Team")
	}
	return append(cells, "Note", "Player id")
}

func row(cup wire.Cup, s wire.CupStanding) []string {
	seconds := strconv.FormatFloat(float64(s.TimeMs)/1000, 'f', 3, 64)
	cells := []string{strconv.Itoa(s.Place), asText(s.Player.Name), strconv.Itoa(s.Points), strconv.Itoa(s.Clears), seconds}
	for _, cell := range s.Rounds {
		points := ""
		if cell != nil {
			points = strconv.Itoa(cell.Points)
		}
		cells = append(cells, points)
	}
	if s.Team != nil {
		cells = append(cells, asText(cup.Teams[*s.Team]))
	}
	return append(cells, note(s), s.Player.ID)
}

func note(s wire.CupStanding) string {
	switch {
	case s.Disqualified:
		return "Disqualified"
	case s.OutAfter != nil:
		return fmt.Sprintf("Out after round %d", *s.OutAfter)
	}
	return ""
}

// formulaStart finds where a spreadsheet could begin a formula: at the start of a cell, or after
// a semicolon, at which one set to a language with decimal commas begins a new cell.
var formulaStart = regexp.MustCompile(`(^|;)([\s"]*[=+\-@＝＋－＠])`)

// asText puts an apostrophe before whatever a spreadsheet would take for a formula.
func asText(text string) string { return formulaStart.ReplaceAllString(text, "$1'$2") }
