package hub_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/impatience-race/impatience/internal/deal/pool"
	"github.com/impatience-race/impatience/internal/deal/solverqueue"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/outbox"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/store/testbed"
	"github.com/impatience-race/impatience/internal/testkit/telemetrytest"
	"github.com/impatience-race/impatience/lobby/internal/hub"
	"github.com/impatience-race/impatience/lobby/internal/presence"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
	"github.com/impatience-race/impatience/lobby/internal/roomstore"
	"github.com/impatience-race/impatience/match"
	"github.com/impatience-race/impatience/match/referee"
)

const countdown = 5 * time.Second

// site is two nodes on one embedded store, in fake time, and a room that Ann has made.
type site struct {
	t    *testing.T
	a, b *node
	code string
}

type node struct {
	hubs  *hub.Registry
	rooms *roomstore.Store
	store *testbed.Faulty
	log   *telemetrytest.Recorder
}

func inFakeTime(t *testing.T, test func(*site)) {
	t.Helper()
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		s, st := &site{t: t}, testbed.Embedded(t)
		for _, id := range []string{"ann", "bo", "cy", "di", "ed"} {
			_, err := store.Table[map[string]string]{Records: st, Format: keys.Player}.Put(t.Context(), id, map[string]string{"id": id, "name": id}, 0)
			s.check(err)
		}
		s.a, s.b = s.start(st), s.start(st)
		s.code = s.newRoom()
		test(s)
	})
}

func (s *site) start(st store.Store) *node {
	n := &node{store: &testbed.Faulty{Store: st}, log: telemetrytest.New()}
	leases, pacer := presence.New(n.store), outbox.NewCrowdPacer()
	ref := referee.New(referee.Config{
		Store: n.store, Solver: solverqueue.New(), Telemetry: n.log.Telemetry,
		Rate:  func(context.Context, *match.Result) error { return nil },
		Feeds: []referee.Feed{{Name: "the room", Apply: func(ctx context.Context, r match.Result) error { return n.rooms.Conclude(ctx, r) }}},
	})
	n.rooms = roomstore.New(roomstore.Config{
		Store: n.store, Leases: leases, Deals: pool.NewPool(), Referee: ref, Telemetry: n.log.Telemetry, Countdown: countdown,
	})
	n.hubs = hub.NewRegistry(hub.Config{
		Players: player.NewService(n.store, n.log.Telemetry),
		Store:   n.store, Leases: leases, Rooms: n.rooms, Referee: ref, CrowdPacer: pacer, Telemetry: n.log.Telemetry, MaxWatchers: 2,
	})
	ctx, stop := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { ref.Run(ctx) })
	s.t.Cleanup(func() {
		n.hubs.Close()
		pacer.Stop()
		stop()
		running.Wait()
	})
	return n
}

func (s *site) newRoom() string {
	room, err := s.a.rooms.Create(s.t.Context(), player.Player{ID: "ann", Name: "ann"}, rooms.DefaultSettings("fourteen", false))
	s.check(err)
	return room.Code
}

// stored returns the room as the store has it.
func (s *site) stored() *rooms.Room {
	s.t.Helper()
	room, err := s.a.rooms.Get(s.t.Context(), s.code)
	s.check(err)
	return room
}

// message has the fields of any of the server's messages that these tests look at.
type message struct {
	Type, Code, RaceID string
	Seq                int
	Room               wire.Room
}

// socket is a client, and the peer that its outbox writes to.
type socket struct {
	site   *site
	client *hub.Client
	leave  func()

	mu     sync.Mutex
	unread []message
	room   wire.Room // the latest
	closed int
}

func (k *socket) Write(frames [][]byte) func() error {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, frame := range frames {
		var m message
		if err := json.Unmarshal(frame, &m); err != nil {
			k.site.t.Error(err)
		}
		if m.Type == "room" {
			k.room = m.Room
		}
		k.unread = append(k.unread, m)
	}
	return nil
}

func (k *socket) Closing() {}

func (k *socket) Close(why wire.Closing) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.closed = why.Code
}

func (s *site) connect(n *node, code string, v hub.Visitor) (*socket, error) {
	defer settle()
	return s.open(n, code, v)
}

func (s *site) open(n *node, code string, v hub.Visitor) (*socket, error) {
	k := &socket{site: s}
	var err error
	k.client, err = n.hubs.Join(s.t.Context(), code, v, outbox.New(k))
	if err == nil {
		k.leave = sync.OnceFunc(k.client.Leave)
		s.t.Cleanup(k.leave)
	}
	return k, err
}

func visitor(id, tab string) hub.Visitor {
	return hub.Visitor{Player: player.Player{ID: id, Name: id}, Tab: tab}
}

func (s *site) join(n *node, id, tab string) *socket {
	s.t.Helper()
	k, err := s.connect(n, s.code, visitor(id, tab))
	s.check(err)
	return k
}

// race has Ann on one node and Bo on the other, with their cards just dealt.
func (s *site) race() (ann, bo *socket) {
	ann, bo = s.join(s.a, "ann", "1"), s.join(s.b, "bo", "2")
	ann.send(`{"type":"start"}`)
	time.Sleep(countdown)
	ann.read()
	bo.read()
	return ann, bo
}

// settle waits out the pauses between a hub's messages, which are far shorter than its polls.
func settle() {
	time.Sleep(50 * time.Millisecond)
	synctest.Wait()
}

func (k *socket) send(frame string) {
	var req wire.Request
	k.site.check(req.Parse([]byte(frame)))
	k.client.Handle(k.site.t.Context(), &req)
	settle()
}

func (k *socket) move(seq int, action string) {
	k.send(fmt.Sprintf(`{"type":"move","raceId":%q,"seq":%d,"action":%q}`, k.sees().Race.ID, seq, action))
}

// read describes the messages since the last call, by type or error code, except those of the types given.
func (k *socket) read(except ...string) string {
	k.mu.Lock()
	defer k.mu.Unlock()
	var words []string
	for _, m := range k.unread {
		if !slices.Contains(except, m.Type) {
			words = append(words, cmp.Or(m.Code, m.Type))
		}
	}
	k.unread = nil
	return strings.Join(words, " ")
}

func (k *socket) sees() wire.Room {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.room
}

func (k *socket) closeCode() int {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.closed
}

func (s *site) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
