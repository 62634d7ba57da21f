package faults

import (
	"bytes"
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/racer"
	"github.com/impatience-race/impatience/internal/redistest"
)

var (
	racers  = flag.Int("racers", 16, "racers in the fault run and the rolling restart")
	seats   = flag.Int("seats", 4, "racers in each of their rooms")
	rounds  = flag.Int("rounds", 1, "how many times each kind of fault strikes")
	outage  = flag.Duration("outage", 300*time.Millisecond, "the longest that a fault lasts; the next comes within half of that")
	silence = flag.Duration("silence", 1500*time.Millisecond, "how long racers bear a silent socket in the fault run")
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
		f.taps, nodes = append(f.taps, tap), append(nodes, startNode(t, serve("--redis", tap.url(), "--message-rate", "200")))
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

func TestRacesSurviveFaults(t *testing.T) {
	t.Parallel()
	f := startFleet(t)
	c := gather(t, f.network, *racers, *seats)
	var lastRound atomic.Bool
	// Slow races would hold up the end.
	leisurely := func(r *room) bool { return c.isFirstRace(r) || !lastRound.Load() }
	c.vary(leisurely)
	c.play(math.MaxInt, *silence, func(dice *rand.Rand, r *room, solution []racer.Move) []racer.Move {
		if r.index%3 == 1 && leisurely(r) {
			return measured(dice, wander(dice, solution))
		}
		return brisk(dice, r, solution)
	})

	began, faults := time.Now(), f.faults()
	for round := range *rounds {
		lastRound.Store(round == *rounds-1)
		for _, i := range f.dice.Perm(len(faults)) {
			time.Sleep(between(f.dice, 0, *outage/2))
			t.Logf("%6.1f s: %s", time.Since(began).Seconds(), faults[i].name)
			faults[i].strike()
		}
	}
	c.stop()

	var notices, replies int64
	for _, tap := range f.taps {
		notices, replies = notices+tap.notices.done.Load(), replies+tap.replies.done.Load()
	}
	t.Logf("%d faults in %v; %d notices and %d replies lost", *rounds*len(faults), time.Since(began).Round(time.Second), notices, replies)
	t.Logf("reconnections: %s", spread(c.away))
	t.Logf("moves confirmed: %s", spread(c.waits()))
	for what, n := range audit(t, f, c) {
		if n == 0 {
			t.Errorf("there were no %s to check", what)
		}
	}
}
