package moderation

import (
	"context"
	"crypto/rand"
	"fmt"
	"strings"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/store/due"
	"github.com/impatience-race/impatience/internal/store/keys"
)

const (
	// requestTime is how long a new job waits for its request, which times out sooner.
	// Run any earlier, it could find the account unchanged and nothing to do.
	requestTime = 10 * time.Second
	// turn is how long a job works at each poll before it makes way for others.
	turn = 500 * time.Millisecond
)

// job brings all that follows from a player's account, or a race's result, into line with it as it
// is when the job runs. It is that id and a suffix, so that finishing one cannot cancel the next.
type job string

func (j job) subject() string {
	id, _, _ := strings.Cut(string(j), "/")
	return id
}

// DueJobs returns the queue of bans and deletions that are not yet finished.
func (s *Service) DueJobs() due.Queue {
	return due.Queue{Store: s.Store, Name: keys.DuePlayers, Run: func(ctx context.Context, id string) error {
		return s.work(ctx, job(id), turn)
	}}
}

// newJob schedules a job. It comes before the change to the account, so that no change is without one.
func (s *Service) newJob(ctx context.Context, playerID string) (job, error) {
	if _, err := s.Players.Get(ctx, playerID); err != nil {
		return "", err
	}
	id := playerID + "/" + rand.Text()
	return job(id), s.DueJobs().Schedule(ctx, id, s.Store.Now().Add(requestTime))
}

// work does a job for about so long, and leaves it due if it is not finished by then.
func (s *Service) work(ctx context.Context, j job, budget time.Duration) error {
	deadline := time.Now().Add(budget)
	if err := s.followAccount(ctx, j.subject()); err != nil {
		return err
	}
	c, err := s.Stats.Get(ctx, j.subject())
	more := c.Sweeping()
	for err == nil && more && time.Now().Before(deadline) {
		more, err = s.Stats.ContinueSweep(ctx, j.subject())
	}
	switch {
	case err != nil:
		return err
	case more:
		return s.DueJobs().Schedule(ctx, string(j), s.Store.Now())
	}
	return s.DueJobs().Finish(ctx, string(j))
}

// followAccount does all of a job but the sweep of the boards, which it only begins.
func (s *Service) followAccount(ctx context.Context, playerID string) error {
	if err := s.Players.Relist(ctx, playerID); err != nil {
		return err
	}
	account, err := s.Players.Get(ctx, playerID)
	if refusal.CodeOf(err) == refusal.NotFound {
		return s.erase(ctx, playerID)
	}
	if err != nil {
		return err
	}
	if err := s.UpdateCups(ctx, playerID); err != nil {
		return err
	}
	c, err := s.Stats.Get(ctx, playerID)
	if err != nil || c.Banned == account.Unlisted() {
		return err
	}
	return s.Stats.Ban(ctx, playerID, account.Unlisted())
}

func (s *Service) erase(ctx context.Context, playerID string) error {
	own := []Eraser{{"role as a moderator", s.Moderators.Remove}, {"reports", s.Reports.Forget}}
	for _, e := range append(own, s.Erasers...) {
		if err := e.Erase(ctx, playerID); err != nil {
			return fmt.Errorf("erase a player's %s: %w", e.Name, err)
		}
	}
	return nil
}
