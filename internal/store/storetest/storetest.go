// Package storetest holds an adapter to the contract in package store, and
// benchmarks it.
//
// No case depends on how fast the machine is: one that needs time to pass waits
// for the store's clock, and one that needs it not to uses an hour.
package storetest

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/store"
)

const (
	// patience bounds every wait. It is reached only when something is broken.
	patience = time.Minute
	// moment is a short time, for things that a case waits to see expire or close.
	moment = 30 * time.Millisecond
)

// Opener returns two nodes' handles on one store, which may be the same handle,
// and closes them when t ends. Cases use names of their own, so they may share data.
type Opener func(t *testing.T) (a, b store.Store)

// Run runs every case of the contract as a parallel subtest.
func Run(t *testing.T, open Opener) {
	for _, cases := range []map[string]func(*env){storeCases, recordCases, logCases, closingCases, rankingCases, topicCases, portableCases} {
		for _, name := range slices.Sorted(maps.Keys(cases)) {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				a, b := open(t)
				cases[name](&env{T: t, a: a, b: b, id: t.Name()})
			})
		}
	}
}

// env is what a case works with. Cases mostly write through a and read through b.
type env struct {
	*testing.T
	a, b store.Store
	id   string // a name for a key, log, ranking or topic that no other case uses
}

// node returns a or b, for spreading a crowd of writers over both.
func (e *env) node(i int) store.Store { return []store.Store{e.a, e.b}[i%2] }

func (e *env) ok(err error) {
	e.Helper()
	e.is(err, nil)
}

func (e *env) is(err, want error) {
	e.Helper()
	if !errors.Is(err, want) {
		e.Fatalf("got error %v, want %v", err, want)
	}
}

// equal compares values as they print, so that a nil slice equals an empty one.
func (e *env) equal(what string, got, want any) {
	e.Helper()
	if g, w := fmt.Sprintf("%+v", got), fmt.Sprintf("%+v", want); g != w {
		e.Fatalf("%s:\n got %s\nwant %s", what, g, w)
	}
}

// pass waits until both nodes' clocks are past at.
func (e *env) pass(at time.Time) {
	e.Helper()
	Eventually(e, "the clock to pass "+at.String(), func() bool { return e.a.Now().After(at) && e.b.Now().After(at) })
}

// Eventually waits until done reports true, and fails the test if it never does.
func Eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// Next returns the next value from c, and fails the test if none comes.
func Next[T any](t testing.TB, c <-chan T) T {
	t.Helper()
	select {
	case v := <-c:
		return v
	case <-time.After(patience):
		t.Fatal("gave up waiting for a notice")
		panic("unreachable")
	}
}

// inboxSize exceeds what any test sends, since a subscriber must not block.
const inboxSize = 4096

// Subscribe subscribes until the test ends, and returns the notices that follow the first cue.
func Subscribe(t testing.TB, s store.Topics, topic string) <-chan []byte {
	t.Helper()
	notices := make(chan []byte, inboxSize)
	t.Cleanup(s.Subscribe(topic, func(notice []byte) { notices <- notice }))
	if first := Next(t, notices); first != nil {
		t.Fatalf("a subscription began with %q, want nil", first)
	}
	return notices
}

// Follow is Subscribe for a log.
func Follow(t testing.TB, s store.Logs, id string) <-chan *store.Entry {
	t.Helper()
	entries := make(chan *store.Entry, inboxSize)
	t.Cleanup(s.FollowLog(id, func(entry *store.Entry) { entries <- entry }))
	if first := Next(t, entries); first != nil {
		t.Fatalf("following a log began with %+v, want nil", first)
	}
	return entries
}

// everyByte is data that survives only where it is treated as opaque.
func everyByte() []byte {
	data := make([]byte, 256)
	for i := range data {
		data[i] = byte(i)
	}
	return data
}
