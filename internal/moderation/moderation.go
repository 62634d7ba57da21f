// Package moderation takes players and results off the site: bans, deletions and
// removed results.
//
// A ban or a deletion takes effect with one write to the player's account. All that
// follows from it is a durable job, which the request begins and any node can finish.
package moderation

import (
	"context"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/social"
	"github.com/impatience-race/impatience/internal/stats"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/telemetry"
	"github.com/impatience-race/impatience/match"
	"github.com/impatience-race/impatience/match/referee"
)

// Service acts on players and results. Its owner polls [Service.DueJobs].
type Service struct {
	Store     store.Store
	Players   *player.Service
	Stats     *stats.Service
	Social    *social.Service
	Referee   *referee.Referee
	Telemetry *telemetry.Telemetry
	// Erasers are all that is kept about a player, besides their account.
	Erasers []Eraser
}

// Eraser erases one kind of thing that is kept about a player.
type Eraser struct {
	Name string
	// Erase must be idempotent, finish within a second or so, and not need the player's
	// account. It is called until all of the erasers have succeeded in turn.
	Erase func(ctx context.Context, playerID string) error
}

// RemoveResult takes a player's result in a race out of their statistics and off
// the boards. With no playerID, it does so for everyone in the race. If it fails
// half way, asking again finishes it.
func (s *Service) RemoveResult(ctx context.Context, raceID, playerID string) error {
	result, err := s.Referee.Amend(ctx, raceID, func(result *match.Result) error {
		if playerID != "" && !result.Spec.Has(playerID) {
			return refusal.New(refusal.NotFound, "That player was not in that race.")
		}
		for i, standing := range result.Standings {
			if playerID == "" || standing.ID == playerID {
				result.Standings[i].Removed = true
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	if err := s.Social.Recount(ctx, result); err != nil {
		return err
	}
	return s.Stats.Retract(ctx, result)
}

// Ban stops a player from playing and takes them off the boards, or undoes that.
func (s *Service) Ban(ctx context.Context, playerID string, banned bool) error {
	j, err := s.newJob(ctx, playerID)
	if err != nil {
		return err
	}
	if err := s.Players.Ban(ctx, playerID, banned); err != nil {
		return err
	}
	if err := s.Social.AnnounceBan(ctx, playerID); err != nil {
		return err
	}
	if err := s.Stats.Ban(ctx, playerID, banned); err != nil {
		return err
	}
	return s.work(ctx, j, 0)
}

// DeletePlayer erases all that is kept about a player.
func (s *Service) DeletePlayer(ctx context.Context, playerID string) error {
	j, err := s.newJob(ctx, playerID)
	if err != nil {
		return err
	}
	if err := s.Players.Delete(ctx, playerID); err != nil {
		return err
	}
	// They can no longer ask again, and need not: the job outlives a failure.
	s.Telemetry.Failure("cannot erase a deleted player yet", s.work(ctx, j, 0), "player", playerID)
	return nil
}
