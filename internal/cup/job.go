package cup

import (
	"context"
	"crypto/rand"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/impatience-race/impatience/internal/cup/rules"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/due"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/telemetry"
)

const (
	// requestTime is how long a job waits for the request that made it, which times out sooner.
	requestTime = 10 * time.Second
	pokeTimeout = 3 * time.Second
	maxPoked    = 64
)

// DueJobs returns the queue of cups that have something to do. A job is a cup's id and a suffix,
// and is never moved, so that finishing one cannot cancel another. One too many does no harm.
func (s *Service) DueJobs() due.Queue {
	return due.Queue{Store: s.store, Name: keys.DueCups, Run: s.runJob}
}

func (s *Service) runJob(ctx context.Context, job string) error {
	id, _, _ := strings.Cut(job, "/")
	if _, err := s.attend(ctx, id); err != nil && !errors.Is(err, errNoCup) {
		return err
	}
	return s.DueJobs().Finish(ctx, job)
}

// PendingJob returns the job that resumes a cup from a backup, and whether the cup has anything left to do.
func PendingJob(record store.Record) (job string, pending bool) {
	c, err := store.Decode[rules.Cup](keys.Cup, record.Value)
	return c.ID + "/restored", err == nil && (!c.Over() || c.NeedsNext() || len(c.News) > 0)
}

// newJob schedules a job that is the caller's own.
func (s *Service) newJob(ctx context.Context, id string, after time.Duration) (string, error) {
	job := id + "/" + rand.Text()
	return job, s.DueJobs().Schedule(ctx, job, s.store.Now().Add(after))
}

// wakeAt schedules a job for the first whole second after t. Nodes that ask for one second make one job.
func (s *Service) wakeAt(ctx context.Context, id string, t time.Time) error {
	second := max(t.Add(-time.Millisecond).Unix(), s.store.Now().Unix()) + 1
	return s.DueJobs().Schedule(ctx, id+"/"+strconv.FormatInt(second, 10), time.Unix(second, 0))
}

// Poke has a live cup catch up with its room, without waiting for it to do so.
func (s *Service) Poke(ctx context.Context, id string) error {
	job, err := s.newJob(ctx, id, 0)
	select {
	case s.poked <- job:
	default: // the next poll finds it
	}
	return err
}

// Run attends to the cups that are poked on this node, until ctx ends.
func (s *Service) Run(ctx context.Context) {
	for {
		select {
		case job := <-s.poked:
			jobCtx, cancel := context.WithTimeout(ctx, pokeTimeout)
			err := telemetry.Recover(func() error { return s.runJob(jobCtx, job) })
			cancel()
			s.config.Telemetry.Failure("cannot attend to a cup", err, "job", job)
		case <-ctx.Done():
			return
		}
	}
}

// act makes a change and attends to what follows from it.
func (s *Service) act(ctx context.Context, typedID string, apply change) (stored, error) {
	id, err := ParseID(typedID)
	if err != nil {
		return stored{}, err
	}
	return s.withJob(ctx, id, func() (stored, error) { return s.update(ctx, id, apply) })
}

// withJob calls write and then attends to the cup. Its job comes first, so that no write is without one.
func (s *Service) withJob(ctx context.Context, id string, write func() (stored, error)) (stored, error) {
	job, err := s.newJob(ctx, id, requestTime)
	if err != nil {
		return stored{}, err
	}
	c, err := write()
	if refusal.CodeOf(err) != "" {
		s.config.Telemetry.Failure("cannot drop a cup's job", s.DueJobs().Finish(ctx, job), "cup", id)
	}
	if err != nil {
		return stored{}, err
	}
	attended, err := s.attend(ctx, id)
	if err == nil {
		c, err = attended, s.DueJobs().Finish(ctx, job)
	}
	s.config.Telemetry.Failure("cannot attend to a cup yet", err, "cup", id)
	return c, nil
}

// attend brings all that depends on a cup into line with it as it is now, and schedules the next
// time that will be needed. It is idempotent, also when two nodes do it at once.
func (s *Service) attend(ctx context.Context, id string) (stored, error) {
	c, err := s.update(ctx, id, noChange)
	if err != nil {
		return c, err
	}
	c, wake, err := s.syncRoom(ctx, c)
	if err != nil {
		return c, err
	}
	if c.NeedsNext() {
		if c, err = s.repeat(ctx, c); err != nil {
			return c, err
		}
	}
	if err := s.list(ctx, c.Cup); err != nil {
		return c, err
	}
	if c, err = s.tell(ctx, c); err != nil {
		return c, err
	}
	switch {
	case len(c.News) > 0:
		wake = s.store.Now()
	case wake.IsZero() && c.Over():
		return c, nil
	case wake.IsZero() || !c.Over() && c.DueAt().Before(wake):
		wake = c.DueAt()
	}
	return c, s.wakeAt(ctx, id, wake)
}

// current is load for a reader, who does what is overdue rather than show a cup that should have ended.
// That also mends a cup whose job was lost in a failover.
func (s *Service) current(ctx context.Context, typedID string) (stored, error) {
	c, err := s.load(ctx, typedID)
	if err != nil || !c.Due(s.store.Now()) && !c.NeedsNext() {
		return c, err
	}
	attended, err := s.act(ctx, c.ID, noChange)
	if err != nil {
		s.config.Telemetry.Failure("cannot attend to a cup yet", err, "cup", c.ID)
		return c, nil
	}
	return attended, nil
}

// organise is act for a change that only the organiser may make.
func (s *Service) organise(ctx context.Context, id, playerID string, apply change) (stored, error) {
	return s.act(ctx, id, func(c *rules.Cup, now time.Time) error {
		if err := c.CheckOrganiser(playerID); err != nil {
			return err
		}
		return apply(c, now)
	})
}
