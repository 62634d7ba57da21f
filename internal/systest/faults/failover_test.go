package faults

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/testkit/apiclient"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

var (
	topology  = flag.String("topology", "", "the set-up that fails over: sentinel or cluster. Without one, none does")
	failovers = flag.Int("failovers", 4, "how many times a primary is killed")
	lag       = flag.Duration("lag", 500*time.Millisecond, "for how long before that its writes miss the replica")
)

// startTopology returns a set-up's URL, and a function that kills one of its primaries.
func startTopology(t *testing.T, dice *rand.Rand) (func() string, func(redistest.Crash)) {
	t.Helper()
	switch *topology {
	case "sentinel":
		s := redistest.StartSentinel(t)
		return s.URL, s.Crash
	case "cluster":
		c := redistest.StartCluster(t)
		return c.URL, func(crash redistest.Crash) { c.Crash(dice.IntN(len(c.Shards)), crash) }
	}
	t.Fatalf("-topology must be sentinel or cluster, not %q", *topology)
	return nil, nil
}

// allowForResending gives a clear back the stamp that its result has, if the move
// was lost and its racer sent it again before a node could put it back.
func (a *auditor) allowForResending(race *race, s standing) {
	played := a.crowd.runs[race.RaceID][s.PlayerID]
	if played == nil || played.Lost == 0 {
		return
	}
	a.tally["moves sent again"] += played.Lost
	for i, e := range race.log.Log.Entries {
		if at := time.UnixMilli(race.StartsAt + s.TimeMs); e.Lane == s.PlayerID && e.Seq == s.Moves && s.State == "cleared" && at.Before(e.At) {
			race.log.Log.Entries[i].At = at
			a.tally["clears stamped later than their result"]++
		}
	}
}

func TestACrowdRacesThroughFailovers(t *testing.T) {
	if *topology == "" {
		return // what a failover loses is a matter of chance, so lost_writes_test.go stages each loss instead
	}
	t.Parallel()
	dice := rand.New(rand.NewPCG(*seed, math.MaxUint64))
	url, crash := startTopology(t, dice)
	var nodes []*node
	for range 3 {
		nodes = append(nodes, startNode(t, serve("--redis", url(), "--message-rate", "200")))
	}
	// A race that loses its room ends only at its time limit.
	c := gatherIn(t, newNetwork(t, nodes...), *racers, apiclient.Settings{Seats: *seats, Rated: true, TimeLimitS: 30})
	c.play(math.MaxInt, 0, func(dice *rand.Rand, r *room, solution []apiclient.Move) []apiclient.Move {
		if r.index%2 == 1 {
			return measured(dice, wander(dice, solution))
		}
		return brisk(dice, r, solution)
	})

	var outages []time.Duration
	for range *failovers {
		c.awaitEnds(len(c.rooms))
		how := redistest.Crash{Outage: between(dice, *outage/4, *outage)}
		var killed time.Time
		how.Unreplicated = func() { time.Sleep(*lag); killed = time.Now() }
		crash(how)
		outages = append(outages, time.Since(killed))
	}
	c.awaitEnds(2 * len(c.rooms))
	c.stop()

	t.Logf("from a kill to a promotion: %s", spread(outages))
	t.Logf("reconnections: %s", spread(c.away))
	t.Logf("moves confirmed: %s", spread(c.waits()))
	a := newAuditor(c, c.network, settledLogs(t, url()))
	a.roomsLag, a.lossy = true, true
	a.run()
}
