package server

import (
	"context"
	"runtime"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

const (
	admitPerProcessor = 128
	// admissionTimeout is less than the browser's, so that no slot goes to a client that has given up.
	admissionTimeout = 5 * time.Second
	// longestTurn frees the slot of a slow join, so that one unavailable shard cannot block all others.
	longestTurn = 500 * time.Millisecond
)

// admission lets a few connections at a time join their rooms. Thousands at once
// would each get so little of the processor that all timed out, and tried again.
type admission chan struct{}

func newAdmission() admission { return make(admission, admitPerProcessor*runtime.GOMAXPROCS(0)) }

// enter waits for a turn, first come first served.
func (e admission) enter(ctx context.Context) (leave func(), err error) {
	ctx, cancel := context.WithTimeout(ctx, admissionTimeout)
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
