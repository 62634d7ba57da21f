package moderation

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/stats"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/due"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/match"
)

var errNotInRace = refusal.New(refusal.NotFound, "That player was not in that race.")

// SetRemoved removes a racer's result, or restores it. With no playerID, it does so for everyone
// in the race. The others' places and ratings are mended, and then all that the result feeds.
func (s *Service) SetRemoved(ctx context.Context, raceID, playerID string, removed bool) error {
	result, err := s.Referee.Result(ctx, raceID)
	if err != nil {
		return err
	}
	if playerID != "" && !result.Spec.Has(playerID) {
		return errNotInRace
	}
	j := job(raceID + "/" + rand.Text())
	if err := s.DueAmendments().Schedule(ctx, string(j), s.Store.Now().Add(requestTime)); err != nil {
		return err
	}
	_, err = s.Referee.Amend(ctx, raceID, func(result *match.Result) error { return setRemoved(result, playerID, removed) })
	if err != nil {
		return err
	}
	return s.mend(ctx, j, 0)
}

func setRemoved(result *match.Result, playerID string, removed bool) error {
	var ids []string
	for _, s := range result.Standings {
		if playerID == "" || s.ID == playerID {
			s.Removed = removed
		}
		if s.Removed {
			ids = append(ids, s.ID)
		}
	}
	amended := stats.Without(*result, ids)
	if slices.Equal(amended.Standings, result.Standings) {
		return store.ErrUnchanged
	}
	amended.Revision++
	*result = amended
	return nil
}

// DueAmendments returns the queue of removals and restorations that are not yet counted everywhere.
func (s *Service) DueAmendments() due.Queue {
	return due.Queue{Store: s.Store, Name: keys.DueAmendments, Run: func(ctx context.Context, id string) error {
		return s.mend(ctx, job(id), turn)
	}}
}

// mend brings all that a race's result feeds into line with it, as it is now. It works
// for about so long, and leaves the job due if some racer's history has more pages.
func (s *Service) mend(ctx context.Context, j job, budget time.Duration) error {
	deadline, jobs := time.Now().Add(budget), s.DueAmendments()
	result, err := s.Referee.Result(ctx, j.subject())
	if refusal.CodeOf(err) != "" || err == nil && result.Revision == 0 {
		return jobs.Finish(ctx, string(j)) // the change was never made, or a failover has lost it
	}
	if err != nil {
		return err
	}
	more, err := s.Stats.Amend(ctx, result)
	for err == nil && more && time.Now().Before(deadline) {
		more, err = s.Stats.Amend(ctx, result)
	}
	if err != nil {
		return err
	}
	for _, feed := range s.AmendmentFeeds {
		if err := feed.Apply(ctx, result); err != nil {
			return fmt.Errorf("apply an amended result to %s: %w", feed.Name, err)
		}
	}
	if more {
		return jobs.Schedule(ctx, string(j), s.Store.Now())
	}
	return jobs.Finish(ctx, string(j))
}
