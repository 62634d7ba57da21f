package server_test

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/deal/daily"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
)

var (
	// answers come in the order of what they answer, so each must be the next of them.
	answers = []string{"ack", "error", "board", "pong"}
	// snapshots may be gathered or repeated, so a replay waits for one that fits.
	snapshots = []string{"room", "progress", "boards", "rooms", "leaderboard"}
)

// replay is a recording being played against one node.
type replay struct {
	*world
	*bindings
	steps     []step
	store     *unreliable
	sockets   map[string]*client
	recording bool // fills in each step from what the node says
}

func newReplay(w *world, steps []step) *replay {
	r := &replay{world: w, steps: steps, store: &unreliable{Store: w.open()}, sockets: map[string]*client{}}
	w.config.AdminToken, w.config.MaxWatchers = "the-admin-token-of-a-recording", 3
	if !steps[0].Timed {
		w.config.Countdown = 50 * time.Millisecond
	}
	w.a.stop()
	w.b.stop()
	w.presetDailyDeals()
	w.a = w.newNode(r.store)
	r.bindings = &bindings{began: time.Now(), timed: steps[0].Timed, values: map[string]any{"adminToken": w.config.AdminToken}}
	return r
}

// presetDailyDeals spares the node a search for each daily deal that it compares a
// named one with, which would be most of a replay's time. Only Fourteen Out's is played.
func (w *world) presetDailyDeals() {
	codes := store.Table[string]{Records: w.open(), Format: keys.SealedDeal}
	for _, game := range engine.Games() {
		for _, day := range []string{daily.Day(w.now()), daily.Day(w.now().AddDate(0, 0, -1))} {
			if game.ID() != "fourteen" {
				_, err := codes.Put(w.t.Context(), game.ID()+"/"+day, game.Deal(0).Code(), 0)
				check(w.t, err)
			}
		}
	}
}

func (r *replay) play(name string) {
	line := 0
	defer func() {
		if line < len(r.steps) {
			r.t.Logf("at %s:%d", name, line+1)
		}
	}()
	for ; line < len(r.steps); line++ {
		s := &r.steps[line]
		if s.At != "" {
			r.sleepUntil(s.At)
		}
		switch {
		case s.Node == "draining":
			r.a.server.Drain()
		case s.Node == "private":
			r.a.stop()
			r.config.JoinCode = "friday club"
			r.a = r.newNode(r.store)
		case s.Node == "backed_up":
			r.noteBackup()
		case s.Node != "":
			equal(r.t, "a known state", slices.Contains([]string{"well", "away", "full", "newer", "emptied", "buggy"}, s.Node), true)
			r.store.state.Store(s.Node)
		case s.Socket != "":
			r.converse(s)
		case s.Request != "":
			r.request(s)
		}
	}
	r.pass(time.Second) // net/http lingers over a connection whose request was too large
}

// noteBackup stores the record that a daily backup of 4,096 bytes leaves.
func (r *replay) noteBackup() {
	now := r.now()
	record := obj{"createdAt": now, "lastAt": now, "lastBytes": 4096, "nextAt": now.AddDate(0, 0, 1)}
	_, err := store.Table[obj]{Records: r.store, Format: keys.Backup}.Put(r.t.Context(), "schedule", record, 0)
	check(r.t, err)
}

func (r *replay) sleepUntil(at string) {
	since, err := time.ParseDuration(at)
	check(r.t, err)
	equal(r.t, "the recording is timed, and not late", r.timed && time.Since(r.began) <= since, true)
	time.Sleep(since - time.Since(r.began))
}

func (r *replay) request(s *step) {
	method, path, _ := strings.Cut(r.expand(s.Request), " ")
	headers := guest{token: r.expand(s.Token)}.auth()
	for name, value := range s.With {
		headers = append(headers, name, r.expand(value))
	}
	got := r.a.call(method, path, r.text(s), headers...)
	if got.status != s.Status {
		r.t.Fatalf("got %d, want %d: %.300s", got.status, s.Status, got.body)
	}
	if s.Hear != nil {
		check(r.t, r.match(s.Hear, got.body))
	}
	for _, text := range s.Contains {
		contains(r.t, "the answer", string(got.body), text)
	}
	for name, want := range s.Headers {
		contains(r.t, name, got.header.Get(name), r.expand(want))
	}
	if r.recording && strings.HasPrefix(got.header.Get("Content-Type"), "application/json") {
		r.fillIn(s, got.body)
	}
}

// text returns what a step sends.
func (r *replay) text(s *step) string {
	text := string(s.Send)
	for name, value := range r.values {
		if _, isNumber := value.(float64); isNumber {
			text = strings.ReplaceAll(text, `"<`+name+`>"`, compact(value))
		}
	}
	return r.expand(text) + strings.Repeat(" ", s.Padding)
}

func (r *replay) converse(s *step) {
	if path, ok := strings.CutPrefix(r.expand(s.Request), "GET "); ok {
		equal(r.t, "the status of a socket", s.Status, http.StatusSwitchingProtocols)
		r.sockets[s.Socket] = r.a.connect(guest{token: r.expand(s.Token)}, path)
	}
	c := r.sockets[s.Socket]
	if s.Clear {
		boards := c.all("board")
		c.adopt(boards[len(boards)-1])
		c.clear()
	}
	if s.Send != nil {
		for range max(s.Repeat, 1) {
			_ = c.conn.Write(r.t.Context(), websocket.MessageText, []byte(r.text(s))) // a flood outlasts its socket
		}
	}
	if s.Hear != nil {
		r.hear(c, s)
	}
	if s.Closed != 0 {
		equal(r.t, "the close code", c.awaitClose(), s.Closed)
	}
}

func (r *replay) hear(c *client, s *step) {
	var want struct{ Type string }
	check(r.t, json.Unmarshal(s.Hear, &want))
	types := []string{want.Type}
	if slices.Contains(answers, want.Type) {
		types = append(types, answers...)
	}
	var misfit error
	defer func() {
		if misfit != nil {
			r.t.Errorf("the last %s: %v", want.Type, misfit)
		}
	}()
	for {
		frame := []byte(c.await(types...).raw)
		misfit = r.match(s.Hear, frame)
		if misfit == nil {
			if r.recording {
				r.fillIn(s, frame)
			}
			return
		}
		if !slices.Contains(snapshots, want.Type) {
			r.t.FailNow()
		}
	}
}

// unreliable is a store whose state a recording sets, for the refusals that no
// request can cause.
type unreliable struct {
	store.Store
	state atomic.Value
}

var errUnreliable = store.Unavailable(errors.New("the store is not well"))

func (u *unreliable) Ping(ctx context.Context) error {
	if u.state.Load() == "away" {
		return errUnreliable
	}
	return u.Store.Ping(ctx)
}

func (u *unreliable) GetMany(ctx context.Context, keys []string) ([]store.Record, error) {
	switch u.state.Load() {
	case "away":
		return nil, errUnreliable
	case "newer":
		return nil, store.ErrNewerFormat
	case "emptied":
		return make([]store.Record, len(keys)), nil
	}
	return u.Store.GetMany(ctx, keys)
}

func (u *unreliable) Put(ctx context.Context, key string, value []byte, expect store.Version, ttl time.Duration) (store.Version, error) {
	switch u.state.Load() {
	case "full":
		return 0, errUnreliable
	case "buggy":
		panic("a bug")
	}
	return u.Store.Put(ctx, key, value, expect, ttl)
}

func (u *unreliable) Append(ctx context.Context, id string, a store.Append) (store.Entry, error) {
	if u.state.Load() == "full" {
		return store.Entry{}, errUnreliable
	}
	return u.Store.Append(ctx, id, a)
}
