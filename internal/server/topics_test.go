package server_test

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
)

// boardReads is a store that counts the pages read from boards.
type boardReads struct {
	store.Store
	count atomic.Int64
}

func (b *boardReads) Range(ctx context.Context, ranking string, from, limit int) ([]store.Placed, int, error) {
	if strings.HasPrefix(ranking, keys.Board.Prefix) {
		b.count.Add(1)
	}
	return b.Store.Range(ctx, ranking, from, limit)
}

func TestSpellingsOfABoardShareAReadingAndKeepTheirNames(t *testing.T) {
	inFakeTime(t, func(w *world) {
		st := &boardReads{Store: w.open()}
		c := w.newNode(st).connect(guest{}, "/api/v1/live")
		for _, query := range []string{"", "?x=1", "?limit=050", "?difficulty=medium&period=all", "?cursor=0"} {
			topic := "leaderboards/exit/fastest" + query
			c.send(obj{"type": "subscribe", "topic": topic})
			contains(w.t, "the message", c.await("leaderboard").raw, fmt.Sprintf(`"topic":%s}`, wire.Encode(topic)))
		}
		equal(w.t, "readings", st.count.Load(), 1)

		c.send(obj{"type": "unsubscribe", "topic": "leaderboards/exit/fastest?x=1"})
		time.Sleep(time.Second)
		st.count.Store(0)
		time.Sleep(4 * time.Second)
		equal(w.t, "polls in 4 s, once one spelling has gone", st.count.Load(), 2)
	})
}

func TestManyDifferentTopicsAreReadInTurn(t *testing.T) {
	inFakeTime(t, func(w *world) {
		st := &boardReads{Store: w.open()}
		n := w.newNode(st)
		for i := range 400 / 8 {
			c := n.connect(guest{}, "/api/v1/live")
			for j := range 8 {
				c.send(obj{"type": "subscribe", "topic": fmt.Sprint("leaderboards/exit/rating?cursor=", 8*i+j)})
			}
		}
		time.Sleep(time.Second)
		st.count.Store(0)
		for range 16 {
			check(w.t, st.Publish(w.t.Context(), keys.BoardsTopic+"exit", []byte("exit")))
			time.Sleep(100 * time.Millisecond)
		}
		if reads := st.count.Load(); reads < 400 || reads > 1200 {
			w.t.Errorf("400 topics were read %d times in 1.6 s", reads)
		}
	})
}
