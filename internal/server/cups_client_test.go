package server_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// This file is what the tests of a cup's page, lists and news share.

// shownCup is a cup as its page or a list has it.
type shownCup struct {
	ID, Title, State, RoomCode, Repeat string
	StartsAt, EndsAt                   int64
	Winners, Duellists                 []person
	Place, RoundsLeft                  int
}

// cupPage is an answer or a message about one cup or season.
type cupPage struct {
	Cup       shownCup
	Standings []struct {
		Player              person
		Place, Points, Team int
		Rounds              []struct{ RaceID string }
	}
	Teams []struct {
		Name   string
		Points float64
	}
	NextCursor string
	You        struct {
		Entered  bool
		Attempts []struct{ Finished bool }
	}
}

// String sums up the table, as in "1 Ann 3, 2 Bo 0".
func (p cupPage) String() string {
	var rows []string
	for _, s := range p.Standings {
		rows = append(rows, fmt.Sprint(s.Place, " ", s.Player.Name, " ", s.Points))
	}
	return strings.Join(rows, ", ")
}

// cupBody returns the settings of a one-round any-time cup, with changes.
func cupBody(changes obj) obj {
	body := obj{"title": "Friday", "pace": "anytime", "rounds": []obj{{"game": "fourteen"}}}
	maps.Copy(body, changes)
	return body
}

func (n *node) organise(g guest, changes obj) shownCup {
	n.t.Helper()
	return answer[cupPage](n, "POST", "/api/v1/cups", cupBody(changes), g.auth()...).Cup
}

func (n *node) cupPage(g guest, path string) cupPage {
	n.t.Helper()
	return answer[cupPage](n, "GET", "/api/v1/"+path, nil, g.auth()...)
}

func (n *node) tableIs(id, want string) {
	n.t.Helper()
	equal(n.t, "the table", n.cupPage(guest{}, "cups/"+id).String(), want)
}

// cupTitles returns the titles in a list of cups.
func (n *node) cupTitles(g guest, path string) string {
	n.t.Helper()
	var titles []string
	for _, c := range answer[struct{ Cups []shownCup }](n, "GET", "/api/v1/"+path, nil, g.auth()...).Cups {
		titles = append(titles, c.Title)
	}
	return strings.Join(titles, ", ")
}

// runRound has a player remove so many pairs in their attempt at a round, and stop. It returns the race's id.
func (w *world) runRound(g guest, id string, round, pairs int) string {
	w.t.Helper()
	n := w.on(pairs)
	code := answer[message](n, "POST", fmt.Sprintf("/api/v1/cups/%s/rounds/%d/attempt", id, round), nil, g.auth()...).Room.Code
	c := n.join(g, code, "")
	c.awaitBoard()
	c.advance(pairs)
	c.do("resign")
	c.await("result")
	c.hangUp()
	return c.raceID
}

// cupNews sums up a player's inbox, as in "duel_result Duel Ann won".
func (n *node) cupNews(g guest) string {
	n.t.Helper()
	var items []string
	for _, item := range answer[struct {
		Items []struct {
			Kind, CupTitle, Outcome string
			From                    person
		}
	}](n, "GET", "/api/v1/me/inbox", nil, g.auth()...).Items {
		items = append(items, strings.TrimSpace(strings.Join([]string{item.Kind, item.CupTitle, item.From.Name, item.Outcome}, " ")))
	}
	return strings.Join(items, ", ")
}

func (n *node) followCup(id string) *client {
	n.t.Helper()
	c := n.connect(guest{}, "/api/v1/live")
	c.send(obj{"type": "subscribe", "topic": "cups/" + id})
	return c
}

// comesToList waits until the latest message has that table, and returns how long that took.
func (c *client) comesToList(want string) time.Duration {
	c.t.Helper()
	began := time.Now()
	c.wait(`a cup to list "`+want+`"`, func() bool {
		for _, m := range slices.Backward(c.heard) {
			var p cupPage
			return m.Type == "cup" && json.Unmarshal([]byte(m.raw), &p) == nil && p.String() == want
		}
		return false
	})
	return time.Since(began)
}

// wakeAt moves fake time on to t with the nodes stopped, and lets them run their jobs.
func (w *world) wakeAt(t time.Time) {
	w.passIdly(t.Sub(w.now()))
	w.pass(3 * time.Second)
}
