package cup

import (
	"context"
	"time"

	"github.com/impatience-race/impatience/internal/cup/rules"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/lobby"
)

// openRoom gives a live cup that is not yet stored its room.
func (s *Service) openRoom(ctx context.Context, c *rules.Cup, organiser player.Player) (err error) {
	if c.Settings.Pace == rules.Live {
		c.RoomCode, err = s.config.Lobby.CreateCupRoom(ctx, organiser, roomChoices(c.Settings), planOf(stored{Cup: c}))
	}
	return err
}

func roomChoices(s rules.Settings) wire.Choices {
	c := wire.Choices{Seats: &s.Seats, TimeLimitS: new(int32(wire.Seconds(s.TimeLimit))), Rated: &s.Rated, HostStarts: &s.HostStarts}
	if s.FinishWindow != 0 {
		c.FinishWindowS = new(int32(wire.Seconds(min(s.FinishWindow, s.TimeLimit))))
	}
	return c
}

// planOf returns what a live cup wants of its room next.
func planOf(c stored) lobby.CupPlan {
	plan := lobby.CupPlan{ID: c.ID, Version: int64(c.version), Title: titleOf(c.Cup), Rounds: len(c.Rounds), Cancelled: c.Cancelled}
	plan.Round, plan.StartsAt = c.Upcoming()
	plan.Ownerless = c.OrganiserID == ""
	if plan.Round > 0 {
		terms := c.Settings.Rounds[plan.Round-1]
		plan.Game, plan.Difficulty = terms.Game, terms.Difficulty
	}
	for _, e := range c.Entries {
		switch {
		case e.Disqualified:
			plan.Disqualified = append(plan.Disqualified, e.PlayerID)
		case e.OutAfter > 0:
			plan.Out = append(plan.Out, e.PlayerID)
		}
	}
	return plan
}

// syncRoom gives a live cup's room its plan, and records any round that the room has begun.
// It returns the cup as it then is, and when the room next needs this, or the zero time.
func (s *Service) syncRoom(ctx context.Context, c stored) (stored, time.Time, error) {
	for c.RoomCode != "" {
		status, err := s.config.Lobby.SyncCupRoom(ctx, c.RoomCode, planOf(c))
		if refusal.CodeOf(err) == refusal.NotFound {
			break // it has expired, and a cup that is not over ends at its deadline
		}
		if err != nil {
			return c, time.Time{}, err
		}
		planned := c.version
		c, err = s.update(ctx, c.ID, func(c *rules.Cup, _ time.Time) error {
			return unchangedUnless(c.Begin(status.Round, status.RaceID, status.At))
		})
		// A round that was passed calls for a new plan. Any other change has its own attend.
		if err != nil || c.version == planned || status.RaceID != "" || status.Round == 0 {
			return c, status.CheckAt, err
		}
	}
	return c, time.Time{}, nil
}
