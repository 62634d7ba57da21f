package faults

import (
	"cmp"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/testkit/apiclient"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
	"github.com/impatience-race/impatience/match/referee"
)

// In these tests Redis goes back to a snapshot, as it would on failing over to a replica that lags.

func TestRacersSendAgainWhatRedisHasLost(t *testing.T) {
	t.Parallel()
	for name, savedEarly := range map[string]bool{"its moves": false, "its start too": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			loseARaceUnderWay(t, savedEarly)
		})
	}
}

func loseARaceUnderWay(t *testing.T, savedEarly bool) {
	t.Helper()
	const racers, moves = 2, 10
	server := redistest.Start(t, "appendonly no")
	c := gather(t, newNetwork(t, startNode(t, serve("--redis", server.URL()))), racers, racers)
	server.Do("save")
	dealt, saved := make(chan struct{}), make(chan struct{})
	deal := sync.OnceFunc(func() { close(dealt) })
	c.play(1, 0, func(_ *rand.Rand, _ *room, solution []apiclient.Move) []apiclient.Move {
		deal()
		select {
		case <-saved:
		case <-t.Context().Done():
		}
		return solution[:moves]
	})

	awaitMoves := func() (raceID string) {
		eventually(t, func() error {
			var answer struct {
				Room struct{ Race struct{ ID string } }
			}
			err := c.network.site(0).Get(t.Context(), "/api/v1/rooms/"+c.rooms[0].code, &answer)
			raceID = answer.Room.Race.ID
			stored := server.Do("llen", "imp:{log:"+raceID+"}:entries").(int64)
			return cmp.Or(err, expect(stored == racers*moves, "Redis has %d moves of the room's race", stored))
		})
		return raceID
	}
	<-dealt
	if !savedEarly {
		server.Do("save")
	}
	close(saved)
	before := awaitMoves()
	server.Restart()
	equal(t, "the room's race", awaitMoves(), before)
}

func TestANodeWritesAgainTheEndingsThatRedisHasLost(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t, "appendonly no")
	c := gather(t, newNetwork(t, startNode(t, serve("--redis", server.URL()))), 4, 2)
	server.Do("save")
	c.play(2, 0, brisk)
	c.wait()
	server.Restart()

	s := openRedis(t, server.URL())
	for id := range c.runs {
		eventually(t, func() error {
			rec, err := store.Get(t.Context(), s, keys.Race.Prefix+id)
			return cmp.Or(err, expect(!referee.Pending(rec), "race %s is not settled", id))
		})
	}
	a := newAuditor(c, c.network, settledLogs(t, server.URL()))
	a.roomsLag = true
	a.run()
}
