package faults

import (
	"flag"
	"math"
	"math/rand/v2"
	"syscall"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/testkit/apiclient"
)

var (
	rolls = flag.Int("rolls", 1, "how many times the rolling restart goes round the nodes")
	pace  = flag.Duration("pace", 40*time.Millisecond, "time between a racer's moves in the rolling restart and beside rude clients")
)

// steady plays at the pace that the flag sets.
func steady(dice *rand.Rand, _ *room, solution []apiclient.Move) []apiclient.Move {
	moves := wander(dice, solution)
	return apiclient.Spread(moves, time.Duration(len(moves))*between(dice, *pace*9/10, *pace*11/10))
}

func TestARollingRestartCostsNoMove(t *testing.T) {
	t.Parallel()
	f := startFleet(t)
	c := gather(t, f.network, *racers, *seats)
	c.play(math.MaxInt, 0, steady)
	eventually(t, func() error {
		connected := 0.0
		for _, n := range f.nodes {
			connected += n.metrics()["impatience_sockets"]
		}
		return expect(int(connected) >= len(c.rooms)**seats, "only %v racers are connected", connected)
	})

	var stops []time.Duration
	for range *rolls {
		for _, n := range f.nodes {
			time.Sleep(10 * *pace)
			began := time.Now()
			n.stop(syscall.SIGTERM)
			stops = append(stops, time.Since(began))
			n.start()
		}
	}
	c.stop()

	if len(c.away) == 0 {
		t.Error("no racer had to move")
	}
	t.Logf("shutdowns: %s", spread(stops))
	t.Logf("reconnections: %s", spread(c.away))
	t.Logf("moves confirmed: %s", spread(c.waits()))
	audit(t, f, c)
}
