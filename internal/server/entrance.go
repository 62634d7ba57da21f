package server

import (
	"context"
	"runtime"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

const (
	entrancePerProcessor = 128
	// entrancePatience is less than the browser's, so that no turn goes to one who has left.
	entrancePatience = 5 * time.Second
	// longestTurn keeps rooms whose part of the store is away from shutting out the rest.
	longestTurn = 500 * time.Millisecond
)

// entrance lets a few connections at a time join their rooms. Thousands at once
// would each get so little of the processor that all timed out, and tried again.
type entrance chan struct{}

func newEntrance() entrance { return make(entrance, entrancePerProcessor*runtime.GOMAXPROCS(0)) }

// enter waits for a turn, first come first served.
func (e entrance) enter(ctx context.Context) (leave func(), err error) {
	ctx, cancel := context.WithTimeout(ctx, entrancePatience)
	defer cancel()
	select {
	case e <- struct{}{}:
	case <-ctx.Done():
		return nil, refusal.New(refusal.Unavailable, "Too many are connecting at once. Try again in a moment.")
	}
	overdue := time.AfterFunc(longestTurn, func() { <-e })
	return func() {
		if overdue.Stop() {
			<-e
		}
	}, nil
}
