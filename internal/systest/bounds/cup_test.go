package bounds

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/google/uuid"

	"github.com/impatience-race/impatience/internal/cup/rules"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/telemetry"
)

const (
	cupRounds = 20
	cupPages  = 100 // that are open on each cup
)

// openPages is sockets that follow a cup as its page does.
type openPages []*websocket.Conn

func (n *node) openPages(id string) openPages {
	pages := make(openPages, cupPages)
	each(n.b, len(pages), 8, func(i int) (err error) {
		if pages[i], _, err = websocket.Dial(n.b.Context(), n.url+"/live", nil); err != nil { //nolint:bodyclose // Dial owns it.
			return err
		}
		pages[i].SetReadLimit(-1)
		return wsjson.Write(n.b.Context(), pages[i], object{"type": "subscribe", "topic": "cups/" + id + "?limit=50"})
	})
	return pages
}

// timeUntil returns how long after the start of change the last page has been sent text.
func (pages openPages) timeUntil(b *testing.B, text string, change func()) time.Duration {
	b.Helper()
	var reading sync.WaitGroup
	failures := make([]error, len(pages))
	for i, page := range pages {
		reading.Go(func() {
			for frame := []byte{}; failures[i] == nil && !bytes.Contains(frame, []byte(text)); {
				_, frame, failures[i] = page.Read(b.Context())
			}
		})
	}
	began := time.Now()
	change()
	reading.Wait()
	check(b, errors.Join(failures...))
	return time.Since(began)
}

// cupTimes is what a cup's benchmark has measured, by name.
type cupTimes map[string][]time.Duration

func (t cupTimes) add(what string, d time.Duration) { t[what] = append(t[what], d) }

func (t cupTimes) read(n *node, what, path string) {
	began := time.Now()
	status, err := n.request(guest{}, http.MethodGet, path, nil, io.Discard)
	if check(n.b, err); status != http.StatusOK {
		n.b.Fatalf("GET %s: %d", path, status)
	}
	t.add(what, time.Since(began))
}

func (t cupTimes) report(n *node) {
	for what, all := range t {
		slices.Sort(all)
		n.report(all[len(all)/2], what+"-median")
		n.report(all[len(all)-1], what+"-slowest")
	}
}

// BenchmarkLiveCup has 100 racers resign each of 20 rounds.
func BenchmarkLiveCup(b *testing.B) {
	onBothStores(b, setup{}, func(n *node) {
		made, err := call[struct{ Cup struct{ ID, RoomCode string } }](n, n.mustGuest(), http.MethodPost, "/cups", object{
			"title": "Live", "pace": "live", "breakS": 1, "startsAt": time.Now().Add(5 * time.Second).UnixMilli(),
			"rounds": slices.Repeat([]object{{"game": "exit"}}, cupRounds),
		})
		check(n.b, err)
		racers := make([]*socket, 100)
		each(n.b, len(racers), 8, func(i int) (err error) {
			racers[i], err = n.join(n.mustGuest(), made.Cup.RoomCode)
			return err
		})
		pages, times := n.openPages(made.Cup.ID), cupTimes{}
		for range cupRounds {
			each(n.b, len(racers), len(racers), func(i int) error {
				racers[i].seq = 0
				if _, err := racers[i].awaitDeal("exit"); err != nil || i == 0 {
					return err
				}
				return racers[i].act("resign")
			})
			counted := fmt.Sprintf(`"raceId":%q,"racerCount":%d`, racers[0].raceID, len(racers))
			times.add("pages", pages.timeUntil(n.b, counted, func() { check(n.b, racers[0].act("resign")) }))
			times.read(n, "whole", "/cups/"+made.Cup.ID)
		}
		times.report(n)
	})
}

// BenchmarkAnytimeCup has the last 20 of 1,000 entrants attempt the last of 20 rounds.
func BenchmarkAnytimeCup(b *testing.B) {
	const id, entrants, late = "aaaaaaaaaaaaaaaa", 1000, 20
	guests := make([]guest, entrants)
	fill := func(b *testing.B, st store.Store) {
		b.Helper()
		players := player.NewService(st, telemetry.New(slog.New(slog.DiscardHandler)))
		each(b, entrants, 64, func(i int) error {
			p, token, err := players.Create(b.Context(), player.Edits{})
			guests[i].Player.ID, guests[i].Token = p.ID, token
			return err
		})
		s := rules.DefaultSettings(rules.Anytime)
		s.Title, s.StartsAt, s.Rounds = "Any time", st.Now(), slices.Repeat([]rules.Terms{{Game: "exit", Difficulty: "medium"}}, cupRounds)
		s.EndsAt = s.DefaultEnd()
		c := rules.New(id, guests[0].Player.ID, s, st.Now())
		for round := 1; round <= cupRounds; round++ {
			runs := madeUpRuns(guests)
			if round == cupRounds {
				runs = runs[late:]
			}
			version, err := store.Table[[]rules.Run]{Records: st, Format: keys.CupRuns}.Put(b.Context(), fmt.Sprint(id, "/", round), rules.Merge(nil, runs), 0)
			check(b, err)
			c.NoteRuns(round, "", runs, int64(version), st.Now())
		}
		_, err := store.Table[rules.Cup]{Records: st, Format: keys.Cup}.Put(b.Context(), id, c, 0)
		check(b, err)
	}
	onBothStores(b, setup{fill: fill}, func(n *node) {
		times := cupTimes{}
		times.read(n, "cold", "/cups/"+id+"?limit=50")
		attempts := make([]*socket, late)
		each(n.b, late, late, func(i int) error {
			code, err := n.room(guests[i], fmt.Sprintf("/cups/%s/rounds/%d/attempt", id, cupRounds), nil)
			if err != nil {
				return err
			}
			if attempts[i], err = n.connect(guests[i], "/rooms/"+code+"/ws"); err == nil {
				_, err = attempts[i].awaitDeal("exit")
			}
			return err
		})
		pages := n.openPages(id)
		for i, attempt := range attempts {
			counted := fmt.Sprintf(`"racerCount":%d}]`, entrants-late+i+1)
			times.add("pages", pages.timeUntil(n.b, counted, func() { check(n.b, attempt.act("resign")) }))
		}
		for _, page := range pages {
			_ = page.CloseNow() // so that each read below is the first to count its change
		}
		change := func(method string) {
			status, err := n.request(guests[0], method, "/cups/"+id+"/rounds/1/void", nil, io.Discard)
			if check(n.b, err); status != http.StatusNoContent {
				n.b.Fatalf("%s of a void: %d", method, status)
			}
		}
		for range 15 { // a player may make 30 changes a minute
			change(http.MethodPut)
			times.read(n, "page", "/cups/"+id+"?limit=50")
			change(http.MethodDelete)
			times.read(n, "whole", "/cups/"+id)
			times.read(n, "whole-again", "/cups/"+id)
		}
		times.report(n)
	})
}

// madeUpRuns returns a run for each guest, two in three of them clears.
func madeUpRuns(guests []guest) []rules.Run {
	runs := make([]rules.Run, len(guests))
	for i, g := range guests {
		runs[i] = rules.Run{PlayerID: g.Player.ID, RaceID: uuid.NewString(), RoomCode: "K7M2QX", Place: 1, BestLeft: 2 + rand.N(30)}
		if rand.N(3) > 0 {
			runs[i].Cleared, runs[i].BestLeft, runs[i].Time = true, 0, time.Duration(30_000+rand.N(200_000))*time.Millisecond
		}
	}
	return runs
}
