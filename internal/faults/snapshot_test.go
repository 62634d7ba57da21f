package faults

import (
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/impatience-race/impatience/internal/racer"
	"github.com/impatience-race/impatience/internal/redistest"
)

// Redis goes back to a snapshot from before the first move, as it would on failing over to a replica that lags.
func TestRacersSendAgainWhatRedisHasLost(t *testing.T) {
	t.Parallel()
	const racers, moves = 2, 10
	server := redistest.Start(t, "appendonly no")
	c := gather(t, newNetwork(t, startNode(t, serve("--redis", server.URL()))), racers, racers)
	dealt, saved := make(chan struct{}), make(chan struct{})
	deal := sync.OnceFunc(func() { close(dealt) })
	c.play(1, 0, func(_ *rand.Rand, _ *room, solution []racer.Move) []racer.Move {
		deal()
		select {
		case <-saved:
		case <-t.Context().Done():
		}
		return solution[:moves]
	})

	awaitMoves := func() {
		eventually(t, func() error {
			stored := int64(0)
			for _, log := range server.Do("keys", "imp:{log:*}:entries").([]any) {
				stored += server.Do("llen", log).(int64)
			}
			return expect(stored == racers*moves, "Redis has %d moves", stored)
		})
	}
	<-dealt
	server.Do("save")
	close(saved)
	awaitMoves()
	server.Restart()
	awaitMoves()
}
