package faults

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

// fleet is three nodes, each with its own tap to one Redis.
type fleet struct {
	*network
	t     *testing.T
	redis *redistest.Server
	taps  []*tap
	dice  *rand.Rand
}

func startFleet(t *testing.T) *fleet {
	t.Helper()
	f := &fleet{t: t, redis: redistest.Start(t), dice: rand.New(rand.NewPCG(*seed, math.MaxUint64))}
	var nodes []*node
	for range 3 {
		tap := startTap(t, f.redis.Addr())
		f.taps, nodes = append(f.taps, tap), append(nodes, startNode(t, serve("--redis", tap.url(), "--message-rate", "200", "--admin-token", admin.Token)))
	}
	f.network = newNetwork(t, nodes...)
	return f
}

type fault struct {
	name   string
	strike func()
}

// storeFaults are those that any client of Redis can meet.
func (f *fleet) storeFaults() []fault {
	lasting := func() time.Duration { return between(f.dice, *outage/4, *outage) }
	return []fault{
		{"restart Redis", func() {
			f.redis.Stop()
			time.Sleep(lasting())
			f.redis.Restart()
		}},
		{"pause Redis", func() { f.redis.Do("client", "pause", lasting().Milliseconds(), "all") }},
		{"lose replies", func() { f.lose(10, func(p *tap) *loss { return &p.replies }) }},
		{"silence Redis", func() { f.taps[f.dice.IntN(len(f.taps))].silent.open(lasting()) }},
	}
}

func (f *fleet) faults() []fault {
	faults := append(f.storeFaults(), []fault{
		{"lose notices", func() { f.lose(2**racers, func(p *tap) *loss { return &p.notices }) }},
		{"cut sockets", func() { f.some(f.dice, (*line).cut) }},
		{"deafen sockets", func() { f.some(f.dice, (*line).deafen) }},
		{"silence sockets", func() { f.some(f.dice, (*line).silence) }},
		{"kill a node", func() { f.kill(f.dice.IntN(len(f.nodes))) }},
	}...)
	for _, step := range endingSteps {
		faults = append(faults, fault{"kill at " + step.name, func() { f.killAt(step) }})
	}
	return faults
}

// lose has every tap lose n of something, and waits until one has begun to.
func (f *fleet) lose(n int, of func(*tap) *loss) {
	for _, tap := range f.taps {
		of(tap).due.Store(int64(n))
	}
	eventually(f.t, func() error {
		return expect(slices.ContainsFunc(f.taps, func(p *tap) bool { return of(p).due.Load() < int64(n) }), "nothing was lost")
	})
}

// write is a step in ending a race, known by what its command has and lacks.
type write struct {
	name       string
	has, lacks []string
}

var endingSteps = []write{
	{"closing the log", []string{"\r\n1\r\n$", "{log:", ":head"}, []string{":entries"}},
	{"the result", []string{"{record:race/", `"standings"`}, []string{`"settled"`}},
	{"a history", []string{"{ranking:history/", `"standing"`}, nil},
	{"a career", []string{"{record:career/", `"folded"`}, nil},
	{"a board", []string{"{ranking:board/", `"raceId"`}, nil},
	{"the room", []string{"{record:room/", `"over":true`}, []string{`"readyAt"`}},
	{"settling", []string{"{record:race/", `"settled":true`}, nil},
}

func (s write) matches(command []byte) bool {
	has := func(text string) bool { return bytes.Contains(command, []byte(text)) }
	return !slices.ContainsFunc(s.lacks, has) && !slices.ContainsFunc(s.has, func(text string) bool { return !has(text) })
}

// killAt kills the next node to take a step, just before or just after its write.
func (f *fleet) killAt(s write) {
	trap := &trap{matches: s.matches, lands: f.dice.IntN(2) == 0, caught: make(chan *tap, 1)}
	for _, tap := range f.taps {
		tap.trap.Store(trap)
	}
	select {
	case tap := <-trap.caught:
		f.kill(slices.Index(f.taps, tap))
	case <-time.After(patience):
		f.t.Fatalf("no node got as far as %s", s.name)
	}
}

func (f *fleet) kill(i int) {
	f.nodes[i].stop(syscall.SIGKILL)
	f.taps[i].dead.Store(false)
	f.nodes[i].start()
}
