package server_test

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	clientsite "github.com/impatience-race/impatience/internal/server/site"

	"github.com/impatience-race/impatience/internal/app"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/testbed"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

func TestMain(m *testing.M) {
	// The first request bundles the client, and esbuild leaves timers running that no synctest bubble may own.
	clientsite.Assets(clientsite.Site{}).ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "/robots.txt", nil))
	redistest.Main(m)
}

// world is two nodes on one store.
type world struct {
	t       *testing.T
	a, b    *node
	config  app.Config
	open    func() store.Store // a node's own connection to the store
	listen  func() (net.Listener, dialer)
	dataDir string            // of the embedded store
	redis   *redistest.Server // nil on the embedded store
	shift   atomic.Int64      // how far ahead of Redis's own clock the nodes see it
}

type dialer func(ctx context.Context, network, addr string) (net.Conn, error)

type option func(*app.Config)

// inFakeTime runs a test on the embedded store and in-memory connections, where
// minutes pass at once and every duration is exact. Such a test never rests, and so is
// not parallel: it would starve those on Redis, whose calls time out in real time.
func inFakeTime(t *testing.T, test func(*world), options ...option) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		w := &world{t: t, config: app.DefaultConfig(), dataDir: t.TempDir(), listen: listenInMemory}
		w.openEmbedded()
		test(w.start(options))
	})
}

// onRedis runs a test on a real Redis and TCP, with a short countdown.
func onRedis(t *testing.T, test func(*world), options ...option) {
	t.Helper()
	t.Parallel()
	w := &world{t: t, config: app.DefaultConfig(), redis: redistest.Start(t)}
	w.config.Countdown = 50 * time.Millisecond
	w.open = func() store.Store { return w.openRedis(w.redis.URL()) }
	w.listen = func() (net.Listener, dialer) {
		l, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
		check(t, err)
		return l, func(ctx context.Context, network, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, network, l.Addr().String())
		}
	}
	test(w.start(options))
}

func onBothStores(t *testing.T, test func(*world), options ...option) {
	t.Helper()
	t.Run("embedded", func(t *testing.T) { inFakeTime(t, test, options...) })
	t.Parallel()
	t.Run("redis", func(t *testing.T) { onRedis(t, test, options...) })
}

// useRedis moves both nodes to a new Redis with those lines of configuration.
func (w *world) useRedis(config ...string) {
	w.a.stop()
	w.b.stop()
	w.redis = redistest.Start(w.t, config...)
	w.start(nil)
}

func (w *world) openEmbedded() {
	st := testbed.EmbeddedIn(w.t, w.dataDir)
	w.open = func() store.Store { return st }
}

func (w *world) openRedis(url string) store.Store {
	return &shifted{testbed.Redis(w.t, url), &w.shift}
}

// pass moves the store's clock on.
func (w *world) pass(d time.Duration) {
	if w.redis == nil {
		time.Sleep(d)
	} else {
		w.shift.Add(int64(d))
	}
}

func (w *world) now() time.Time { return time.Now().Add(time.Duration(w.shift.Load())) }

// passIdly is pass for days, with no node or embedded store running to spend them polling.
func (w *world) passIdly(d time.Duration) {
	w.a.stop()
	w.b.stop()
	if w.redis == nil {
		check(w.t, w.open().Close())
		time.Sleep(d)
		w.openEmbedded()
	} else {
		w.pass(d)
	}
	w.start(nil)
}

func (w *world) start(options []option) *world {
	w.config.Log = slog.New(slog.DiscardHandler)
	for _, o := range options {
		o(&w.config)
	}
	w.a, w.b = w.newNode(w.open()), w.newNode(w.open())
	return w
}

// on spreads the i-th of many players over the two nodes.
func (w *world) on(i int) *node { return []*node{w.a, w.b}[i%2] }

// node is a running server and a way to reach it.
type node struct {
	t       *testing.T
	server  *app.App
	http    *http.Client
	dial    dialer
	stop    func()
	stopped bool
}

const site = "http://cards.test"

func (w *world) newNode(st store.Store) *node {
	listener, dial := w.listen()
	transport := &http.Transport{DialContext: dial}
	n := &node{t: w.t, server: app.Start(st, w.config), http: &http.Client{Transport: transport}, dial: dial}
	front := &http.Server{Handler: n.server, ReadHeaderTimeout: time.Minute}
	go func() { _ = front.Serve(listener) }()
	n.stop = func() {
		if !n.stopped {
			n.stopped = true
			transport.CloseIdleConnections()
			_ = front.Close()
			n.server.Close()
		}
	}
	w.t.Cleanup(n.stop)
	return n
}

// reply is an HTTP answer.
type reply struct {
	status int
	header http.Header
	body   []byte
}

func (r reply) code() string {
	var body struct{ Error struct{ Code string } }
	_ = json.Unmarshal(r.body, &body)
	return body.Error.Code
}

// call makes a request. body is JSON text or a value to encode; headers come in pairs.
func (n *node) call(method, path string, body any, headers ...string) reply {
	n.t.Helper()
	sent := encode(n.t, body)
	req, err := http.NewRequestWithContext(n.t.Context(), method, site+path, bytes.NewReader(sent))
	check(n.t, err)
	req.Header = headerOf(headers)
	resp, err := n.http.Do(req)
	check(n.t, err)
	defer resp.Body.Close()
	data, err := io.ReadAll(resp.Body)
	check(n.t, err)
	n.checkExchange(req, sent, resp, data)
	return reply{resp.StatusCode, resp.Header, data}
}

func headerOf(pairs []string) http.Header {
	header := http.Header{}
	for i := 0; i < len(pairs); i += 2 {
		header.Set(pairs[i], pairs[i+1])
	}
	return header
}

// answer makes a request that must succeed, and decodes its body.
func answer[T any](n *node, method, path string, body any, headers ...string) T {
	n.t.Helper()
	r := n.call(method, path, body, headers...)
	if r.status >= 300 {
		n.t.Fatalf("%s %s: %d %s", method, path, r.status, r.body)
	}
	var v T
	check(n.t, json.Unmarshal(r.body, &v))
	return v
}

type obj = map[string]any

// guest is a player and their token. The zero guest is a stranger.
type guest struct{ id, token string }

func (g guest) auth() []string {
	if g.token == "" {
		return nil
	}
	return []string{"Authorization", "Bearer " + g.token}
}

func (n *node) guest(name string) guest {
	n.t.Helper()
	made := answer[struct {
		Player struct{ ID string }
		Token  string
	}](n, "POST", "/api/v1/players", obj{"name": name})
	return guest{made.Player.ID, made.Token}
}

func (n *node) makeRoom(host guest, settings obj) string {
	n.t.Helper()
	return answer[message](n, "POST", "/api/v1/rooms", settings, host.auth()...).Room.Code
}

func (n *node) quickMatch(g guest, game string) string {
	n.t.Helper()
	return answer[message](n, "POST", "/api/v1/quick-match", obj{"game": game}, g.auth()...).Room.Code
}

func (n *node) getRoom(code string) room {
	n.t.Helper()
	return answer[message](n, "GET", "/api/v1/rooms/"+code, nil).Room
}

func (n *node) listRooms(query string) []string {
	n.t.Helper()
	return codesOf(answer[message](n, "GET", "/api/v1/rooms"+query, nil).Rooms)
}

func codesOf(rooms []room) []string {
	codes := []string{}
	for _, r := range rooms {
		codes = append(codes, r.Code)
	}
	return codes
}

// gather makes a room and connects one player for each name, the first as host.
func (w *world) gather(settings obj, names ...string) (string, []*client) {
	w.t.Helper()
	var code string
	clients := make([]*client, len(names))
	for i, name := range names {
		g := w.on(i).guest(name)
		if i == 0 {
			code = w.a.makeRoom(g, settings)
		}
		clients[i] = w.on(i).join(g, code, "")
	}
	return code, clients
}

// race gathers players and starts them racing.
func (w *world) race(settings obj, names ...string) (string, []*client) {
	w.t.Helper()
	code, clients := w.gather(settings, names...)
	startRace(clients...)
	return code, clients
}

// startRace has everyone ready up, or a lone host start, and waits for the deal.
func startRace(clients ...*client) {
	clients[0].t.Helper()
	for _, c := range clients {
		if len(clients) == 1 {
			c.send(obj{"type": "start"})
		} else {
			c.ready()
		}
	}
	for _, c := range clients {
		c.awaitBoard()
	}
}
