package schedule

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/telemetry"
)

const (
	pollInterval  = 20 * time.Second // on average
	renewInterval = firstRetry / 4
	recordTimeout = 3 * time.Second
)

// Run writes backups of from into a folder as they fall due, starting now, until ctx ends.
func (s *Schedule) Run(ctx context.Context, from store.Dumper, into Folder) {
	for starting := true; ; starting = false {
		st, claimed, err := s.claim(ctx, into, starting)
		s.telemetry.Failure("cannot use the schedule of backups", err)
		if claimed {
			s.telemetry.Failure("cannot make the daily backup, and will retry", s.attempt(ctx, st, from, into), "folder", into.path)
		}
		// The jitter keeps a node whose folder is broken from claiming every retry.
		select {
		case <-time.After(pollInterval/2 + rand.N(pollInterval)):
		case <-ctx.Done():
			return
		}
	}
}

// attempt makes the backup that st has claimed, and records the outcome.
func (s *Schedule) attempt(ctx context.Context, st state, from store.Dumper, into Folder) error {
	startedAt := s.now()
	name := fileName(st.SiteID, startedAt)
	var size int64
	err := s.holding(ctx, st.Claim, func(ctx context.Context) (err error) {
		into.removePartial(st.SiteID)
		size, err = into.write(ctx, from, name)
		return err
	})
	if err == nil {
		s.telemetry.Log.Info("made the daily backup", "folder", into.path, "file", name, "bytes", size, "took", s.now().Sub(startedAt))
		s.telemetry.Failure("cannot delete an old backup", into.prune(st.SiteID, name))
	}

	stopping := ctx.Err() != nil
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), recordTimeout)
	defer cancel()
	return errors.Join(err, s.update(ctx, st.Claim, func(st *state) {
		st.Claim = ""
		switch {
		case err == nil:
			st.LastAt, st.LastBytes, st.NextAt = startedAt, size, startedAt.Add(interval)
			st.Attempts, st.Failure = 0, ""
		case stopping: // which is no failure, so the next node to look starts again
			st.Attempts--
			st.NextAt = s.now()
		default:
			st.Failure = fmt.Sprintf("%.300v", err)
			st.postpone(s.now())
		}
	}))
}

// holding calls work and renews the claim meanwhile. It cancels work if the claim is lost.
func (s *Schedule) holding(ctx context.Context, claim string, work func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	var renewing sync.WaitGroup
	defer renewing.Wait()
	defer cancel()
	renewing.Go(func() {
		for {
			select {
			case <-time.After(renewInterval):
			case <-ctx.Done():
				return
			}
			// After any other error, there is time to renew it again.
			if err := s.update(ctx, claim, func(st *state) { st.postpone(s.now()) }); errors.Is(err, errTakenOver) {
				cancel()
			}
		}
	})
	return telemetry.Recover(func() error { return work(ctx) })
}
