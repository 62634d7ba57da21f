package faults

import (
	"flag"
	"math"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/testkit/apiclient"
)

var (
	racers  = flag.Int("racers", 16, "racers in the fault run and the rolling restart")
	seats   = flag.Int("seats", 4, "racers in each of their rooms")
	rounds  = flag.Int("rounds", 1, "how many times each kind of fault strikes")
	outage  = flag.Duration("outage", 300*time.Millisecond, "the longest that a fault lasts; the next comes within half of that")
	silence = flag.Duration("silence", 1500*time.Millisecond, "how long racers bear a silent socket in the fault run")
)

func TestRacesSurviveFaults(t *testing.T) {
	t.Parallel()
	f := startFleet(t)
	c := gather(t, f.network, *racers, *seats)
	var lastRound atomic.Bool
	lastRound.Store(*rounds == 1)
	// Slow races would hold up the end.
	leisurely := func(r *room) bool { return c.isFirstRace(r) || !lastRound.Load() }
	c.vary(leisurely)
	c.scenes, c.encore = append(c.scenes, scenes...), func() bool { return !lastRound.Load() }
	c.play(math.MaxInt, *silence, func(dice *rand.Rand, r *room, solution []apiclient.Move) []apiclient.Move {
		if (r.index%2 == 1 || r.public) && leisurely(r) {
			return measured(dice, wander(dice, solution))
		}
		return brisk(dice, r, solution)
	})

	began, faults := time.Now(), append(f.faults(), c.cupFaults(f)...)
	for round := range *rounds {
		lastRound.Store(round == *rounds-1)
		for _, i := range f.dice.Perm(len(faults)) {
			time.Sleep(between(f.dice, 0, *outage/2))
			t.Logf("%6.1f s: %s", time.Since(began).Seconds(), faults[i].name)
			if faults[i].name == "kill at a board" && lastRound.Load() {
				// Only slow races reach the boards, and the last of them may have ended.
				c.stage(scene{"restorations", "exit", (*take).removeAndRestore})
			}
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
