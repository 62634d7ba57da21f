package export

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	ics "github.com/arran4/golang-ical"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/wire"
)

func TestNamesStayTextInASpreadsheet(t *testing.T) {
	for name, want := range map[string]string{
		"=1+1": "'=1+1", "+44": "'+44", "-2": "'-2", "@SUM(A1)": "'@SUM(A1)", "＝1": "'＝1", "a;=1+1": "a;'=1+1",
		`Zoë "Z", Jr-2`: `Zoë "Z", Jr-2`,
	} {
		view := wire.CupView{
			Cup: wire.Cup{Rounds: []wire.CupRound{{Number: 1}, {Number: 2, Void: true}}, Teams: []string{name}},
			Standings: []wire.CupStanding{{
				Score:  wire.Score{Player: player.Player{ID: "id", Name: name}, Place: 1, Points: 3, Clears: 1, TimeMs: 61250},
				Team:   new(0),
				Rounds: []*wire.CupCell{{Points: 3}, nil},
			}},
		}
		var file bytes.Buffer
		if err := CSV(&file, view); err != nil {
			t.Fatal(err)
		}
		text, marked := strings.CutPrefix(file.String(), byteOrderMark)
		rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
		if err != nil || !marked || !slices.EqualFunc(rows, [][]string{
			{"Place", "Name", "Points", "Clears", "Time (s)", "Round 1", "Round 2 (void)", "Team", "Note", "Player id"},
			{"1", want, "3", "1", "61.250", "3", "", want, "", "id"},
		}, slices.Equal) {
			t.Errorf("%q: %v\n%q", name, err, file.String())
		}
	}
}

func TestTextStaysTextInACalendar(t *testing.T) {
	start := time.Date(2027, 4, 2, 18, 30, 0, 0, time.UTC)
	cup := wire.Cup{
		ID: "id", Title: `a;b,c\n`, Description: new(strings.Repeat("é🂡", 60) + "\nEND:VEVENT\nBEGIN:VEVENT"), State: "cancelled",
		CreatedAt: start.UnixMilli(), StartsAt: new(start.UnixMilli()), Rounds: make([]wire.CupRound, 3), TimeLimitS: 300, BreakS: 30,
	}
	const link = "https://cards.example.org/cups/id"
	file, err := Calendar(cup, "", link, start)
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(string(file), "\r\n")
	for _, line := range lines {
		if len(line) > 75 || !utf8.ValidString(line) || strings.ContainsAny(line, "\r\n") {
			t.Errorf("the line %q is malformed", line)
		}
	}
	for _, want := range []string{"DTSTART:20270402T183000Z", "DTEND:20270402T184600Z", `SUMMARY:a\;b\,c\\n`, "STATUS:CANCELLED", "URL:" + link} {
		if !slices.Contains(lines, want) {
			t.Errorf("no line %q in\n%s", want, file)
		}
	}
	parsed, err := ics.ParseCalendar(bytes.NewReader(file))
	if err != nil || len(parsed.Events()) != 1 {
		t.Fatalf("%v\n%s", err, file)
	}
	if got := parsed.Events()[0].GetProperty(ics.ComponentPropertyDescription).Value; got != *cup.Description+"\n\n"+link {
		t.Errorf("the description is %q", got)
	}
}
