// Package due runs durable jobs: work that must happen by some time, whichever
// nodes die and whether or not anyone is connected.
//
// A job is an id in a ranking, scored by when it is due. No node owns it. Every node
// runs it at each poll from then on, until one of them finishes or postpones it, so
// it must be idempotent, also when two nodes run it at once.
package due

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/telemetry"
)

const (
	pollInterval = time.Second
	pollTimeout  = 3 * time.Second // for one queue's batch
	batchSize    = 500
)

// Queue is the jobs of one kind.
type Queue struct {
	Store store.Store
	Name  string // of its ranking, from package keys
	// Run does a job that is due, and then calls Finish or Schedule. It shares a few
	// seconds with the rest of its batch, so long work goes in steps or on a goroutine.
	Run func(ctx context.Context, id string) error
}

// Schedule adds a job, or moves it to another time.
func (q Queue) Schedule(ctx context.Context, id string, at time.Time) error {
	if err := q.Store.SetRank(ctx, q.Name, store.Ranked{Member: id, Score: at.UnixMilli()}, 0); err != nil {
		return fmt.Errorf("schedule a job in %s: %w", q.Name, err)
	}
	return nil
}

// Finish removes a job, if it is there.
func (q Queue) Finish(ctx context.Context, id string) error {
	if err := q.Store.RemoveRank(ctx, q.Name, id, 0); err != nil {
		return fmt.Errorf("finish a job in %s: %w", q.Name, err)
	}
	return nil
}

// Poll runs the queues' due jobs every second until ctx ends.
//
// It is the one thing that every node asks of the store all the time, so it is also
// what logs an outage: once as it begins, and once as it ends.
func Poll(ctx context.Context, t *telemetry.Telemetry, queues ...Queue) {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for wasAway := false; ; {
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
		var err error
		for _, q := range queues {
			err = errors.Join(err, q.runDue(ctx, t))
		}
		away := errors.Is(err, store.ErrUnavailable)
		switch {
		case ctx.Err() != nil:
			return
		case away:
			t.StoreErrors.Inc()
			if !wasAway {
				t.Log.Error("the store is failing; players keep their moves until it is back", "error", err)
			}
		case err != nil:
			t.Failure("cannot read the due jobs", err)
		case wasAway:
			t.Log.Info("the store is back")
		}
		wasAway = away
	}
}

// runDue runs a batch of jobs. One that fails stays due, and holds up no other.
func (q Queue) runDue(ctx context.Context, t *telemetry.Telemetry) error {
	ctx, cancel := context.WithTimeout(ctx, pollTimeout)
	defer cancel()
	jobs, err := q.Store.RangeUpTo(ctx, q.Name, q.Store.Now().UnixMilli(), batchSize)
	for _, job := range jobs {
		failure := telemetry.Recover(func() error { return q.Run(ctx, job.Member) })
		t.Failure("cannot run a due job", failure, "queue", q.Name, "job", job.Member)
	}
	return err
}
