package lobby

import (
	"context"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/deal/daily"
	"github.com/impatience-race/impatience/internal/deal/sealed"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/match"
)

// DailyStatus is the daily deal of a game as it stands for one player.
type DailyStatus struct {
	Now time.Time
	Day string
	// RoomCode and RaceID are empty until the player has begun their attempt.
	RoomCode, RaceID string
	// Standing is nil until the attempt is over.
	Standing *wire.Standing
}

// Daily returns how a player stands with today's deal. playerID is empty for a stranger.
func (s *Service) Daily(ctx context.Context, playerID string, game *engine.Game) (DailyStatus, error) {
	now := s.store.Now()
	status := DailyStatus{Now: now, Day: daily.Day(now)}
	room, err := s.findAttempt(ctx, playerID, sealed.Daily(game, status.Day))
	if room == nil {
		return status, err
	}
	status.RoomCode, status.RaceID = room.Code, room.Race.Spec.ID
	if room.Race.Over {
		race, run, err := s.replays.GetRun(ctx, status.RaceID, playerID, playerID)
		if err != nil {
			return status, err
		}
		status.Standing = new(wire.NewStanding(race.Spec, run))
	}
	return status, nil
}

// PlayDaily returns the player's one attempt at today's deal, beginning it if need be.
func (s *Service) PlayDaily(ctx context.Context, p player.Player, game *engine.Game) (wire.Room, error) {
	now := s.store.Now()
	date := daily.Day(now)
	return s.show(s.beginAttempt(ctx, p, attemptTerms{
		seal:      sealed.Daily(game, date),
		format:    match.Format{Mode: match.ModeDaily, Day: date},
		startsAt:  now.Add(daily.Countdown),
		timeLimit: daily.TimeLimit,
	}))
}
