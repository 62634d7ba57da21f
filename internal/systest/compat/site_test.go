package compat

import (
	"bytes"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"sync"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/app"
	"github.com/impatience-race/impatience/internal/store"
)

type object = map[string]any

// datedStore is a store whose clock can be put forward.
type datedStore interface {
	store.Portable
	AdvanceClock(time.Time)
}

// guest is a player and their token. The zero guest is a stranger.
type guest struct {
	ID    string `json:"id,omitzero"`
	Token string `json:"token,omitzero"`
}

var (
	stranger = guest{}
	operator = guest{Token: "the operator's token"}
)

func (g guest) header() http.Header {
	if g.Token == "" {
		return http.Header{}
	}
	return http.Header{"Authorization": {"Bearer " + g.Token}}
}

// site is one node, reached by the public protocol alone.
type site struct {
	t     *testing.T
	store datedStore
	node  *app.App
	front *httptest.Server
	tabs  []*tab
	stop  func()
}

// serve starts a node on st, with the clock at now.
func serve(t *testing.T, st datedStore, now time.Time) *site {
	t.Helper()
	return serveWithJoinCode(t, st, now, "")
}

func serveWithJoinCode(t *testing.T, st datedStore, now time.Time, code string) *site {
	t.Helper()
	st.AdvanceClock(now)
	config := app.DefaultConfig()
	config.PublicURL = &url.URL{Scheme: "https", Host: "cards.test"}
	config.Countdown, config.MessageRate, config.AddressLimit, config.AdminToken = 0, 10_000, 0, operator.Token
	config.JoinCode, config.Log = code, slog.New(slog.DiscardHandler)
	s := &site{t: t, store: st, node: app.Start(st, config)}
	s.front = httptest.NewServer(s.node)
	s.stop = sync.OnceFunc(func() {
		s.closeTabs()
		s.front.Close()
		s.node.Close()
	})
	t.Cleanup(s.stop)
	return s
}

// pass moves the clock on.
func (s *site) pass(d time.Duration) { s.store.AdvanceClock(s.store.Now().Add(d)) }

// reach moves the clock on to a time that an answer gave.
func (s *site) reach(unixMs float64) { s.store.AdvanceClock(time.UnixMilli(int64(unixMs))) }

// until waits for something that the node does by itself.
func (s *site) until(what string, done func() bool) {
	s.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// request calls a route under /api/v1, and returns its status and its JSON, if any.
func (s *site) request(as guest, method, path string, body object) (status int, answer any) {
	s.t.Helper()
	var sent []byte
	if body != nil {
		sent = encode(s.t, body)
	}
	req, err := http.NewRequestWithContext(s.t.Context(), method, s.front.URL+"/api/v1/"+path, bytes.NewReader(sent))
	check(s.t, err)
	req.Header = as.header()
	req.Header.Set("User-Agent", "Mozilla/5.0 (X11; Linux) Firefox/140.0") // it names a device
	resp, err := s.front.Client().Do(req)
	check(s.t, err)
	defer resp.Body.Close()
	data, err := io.ReadAll(resp.Body)
	check(s.t, err)
	if len(data) > 0 {
		check(s.t, json.Unmarshal(data, &answer))
	}
	return resp.StatusCode, answer
}

// call is request for one that must succeed.
func (s *site) call(as guest, method, path string, body object) any {
	s.t.Helper()
	status, answer := s.request(as, method, path, body)
	if status >= http.StatusMultipleChoices {
		s.t.Fatalf("%s %s: %d %v", method, path, status, answer)
	}
	return answer
}

func (s *site) get(path string) any {
	s.t.Helper()
	return s.call(stranger, http.MethodGet, path, nil)
}

func (s *site) post(as guest, path string, body object) any {
	s.t.Helper()
	return s.call(as, http.MethodPost, path, body)
}

func (s *site) put(as guest, path string) {
	s.t.Helper()
	s.call(as, http.MethodPut, path, nil)
}

// signIn calls a route that hands out a token.
func (s *site) signIn(path string, body object) guest {
	s.t.Helper()
	answer := s.post(stranger, path, body)
	return guest{at[string](answer, "player", "id"), at[string](answer, "token")}
}

func (s *site) newPlayer(name string) guest {
	s.t.Helper()
	return s.signIn("players", object{"name": name})
}

// room calls a route that answers with a room, and returns its code.
func (s *site) room(as guest, path string, body object) string {
	s.t.Helper()
	return at[string](s.post(as, path, body), "room", "code")
}

// at returns what lies under some keys of decoded JSON, or the zero T.
func at[T any](v any, keys ...string) T {
	for _, key := range keys {
		fields, _ := v.(object)
		v = fields[key]
	}
	found, _ := v.(T)
	return found
}

func encode(t *testing.T, v any) []byte {
	t.Helper()
	data, err := json.Marshal(v)
	check(t, err)
	return data
}

// recast returns v as it reads when its JSON is decoded into a T.
func recast[T any](t *testing.T, v any) (to T) {
	t.Helper()
	check(t, json.Unmarshal(encode(t, v), &to))
	return to
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
