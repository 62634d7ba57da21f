// Package moderation takes players and results off the site: bans, deletions and
// removed results. Each touches several services, and is idempotent, so one that
// fails half way is finished by asking again.
package moderation

import (
	"context"
	"fmt"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/stats"
	"github.com/impatience-race/impatience/match"
	"github.com/impatience-race/impatience/match/referee"
)

// Service acts on players and results.
type Service struct {
	Players *player.Service
	Stats   *stats.Service
	Referee *referee.Referee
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
// the boards. With no playerID, it does so for everyone in the race.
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
	return s.Stats.Retract(ctx, result)
}

// Ban stops a player from playing and takes them off the boards, or undoes that.
func (s *Service) Ban(ctx context.Context, playerID string, banned bool) error {
	if err := s.Players.Ban(ctx, playerID, banned); err != nil {
		return err
	}
	return s.Stats.Ban(ctx, playerID, banned)
}

// DeletePlayer erases all that is kept about a player. Their identity goes last, so
// that they can ask again if it fails half way.
func (s *Service) DeletePlayer(ctx context.Context, playerID string) error {
	for _, e := range s.Erasers {
		if err := e.Erase(ctx, playerID); err != nil {
			return fmt.Errorf("erase a player's %s: %w", e.Name, err)
		}
	}
	return s.Players.Delete(ctx, playerID)
}
