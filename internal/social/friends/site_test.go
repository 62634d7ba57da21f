package friends_test

import (
	"context"
	"errors"
	"log/slog"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/social/friends"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/store/storetest"
	"github.com/impatience-race/impatience/internal/store/testbed"
	"github.com/impatience-race/impatience/internal/telemetry"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

func TestMain(m *testing.M) { redistest.Main(m) }

// mortal is a node's store, on which all writes fail from a chosen one on, as if the node had died.
type mortal struct {
	store.Store
	writesLeft atomic.Int64
}

var errDied = errors.New("the node has died")

func (m *mortal) write(do func() error) error {
	if m.writesLeft.Add(-1) < 0 {
		return errDied
	}
	return do()
}

func (m *mortal) Put(ctx context.Context, key string, value []byte, expect store.Version, ttl time.Duration) (v store.Version, err error) {
	err = m.write(func() (err error) {
		v, err = m.Store.Put(ctx, key, value, expect, ttl)
		return err
	})
	return v, err
}

func (m *mortal) Delete(ctx context.Context, key string, expect store.Version) error {
	return m.write(func() error { return m.Store.Delete(ctx, key, expect) })
}

func (m *mortal) SetRank(ctx context.Context, ranking string, r store.Ranked, v store.Version) error {
	return m.write(func() error { return m.Store.SetRank(ctx, ranking, r, v) })
}

func (m *mortal) RemoveRank(ctx context.Context, ranking, member string, v store.Version) error {
	return m.write(func() error { return m.Store.RemoveRank(ctx, ranking, member, v) })
}

const immortal = 1 << 40

type site struct {
	*friends.Service
	t       *testing.T
	store   *mortal
	players *player.Service
}

func newSite(t *testing.T, st store.Store) *site {
	t.Helper()
	m, quiet := &mortal{Store: st}, telemetry.New(slog.New(slog.DiscardHandler))
	m.writesLeft.Store(immortal)
	players := player.NewService(st, quiet)
	return &site{friends.NewService(m, players, quiet), t, m, players}
}

func onBothStores(t *testing.T, test func(*site)) {
	t.Helper()
	testbed.Each(t, func(t *testing.T, st store.Store) { test(newSite(t, st)) })
}

func inFakeTime(t *testing.T, test func(*site)) {
	t.Helper()
	t.Parallel()
	synctest.Test(t, func(t *testing.T) { test(newSite(t, testbed.Embedded(t))) })
}

func (s *site) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *site) equal(what string, got, want any) {
	s.t.Helper()
	if !reflect.DeepEqual(got, want) {
		s.t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func (s *site) player() string {
	p, _, err := s.players.Create(s.t.Context(), player.Edits{})
	if err != nil {
		s.t.Error(err)
	}
	return p.ID
}

func (s *site) ask(playerID, otherID string) error {
	_, err := s.Ask(s.t.Context(), playerID, otherID)
	return err
}

func (s *site) befriend(a, b string) {
	s.t.Helper()
	s.check(errors.Join(s.ask(a, b), s.ask(b, a)))
}

func (s *site) refused(what string, err error, want refusal.Code) {
	s.t.Helper()
	s.equal(what, refusal.CodeOf(err), want)
}

// states returns how each of two players sees the other, as in "sent/received".
func (s *site) states(a, b string) string {
	s.t.Helper()
	ofA, err := s.Circle(s.t.Context(), a)
	s.check(err)
	ofB, err := s.Circle(s.t.Context(), b)
	s.check(err)
	return string(ofA.Find(b).State + "/" + ofB.Find(a).State)
}

// traces returns the names of what the store has of a player, besides what package player keeps.
func (s *site) traces(playerID string) (names []string) {
	s.t.Helper()
	for _, item := range storetest.Dump(s.t, s.store.Store.(store.Dumper), store.Everything()) {
		text := item.Name
		if item.Record != nil {
			text += string(item.Record.Value)
		} else {
			text += item.Member.Member
		}
		ofAccount := item.Name == keys.Player.Prefix+playerID || item.Name == keys.AllPlayers || strings.HasPrefix(item.Name, keys.Takedowns.Prefix)
		if strings.Contains(text, playerID) && !ofAccount {
			names = append(names, item.Name)
		}
	}
	return names
}
