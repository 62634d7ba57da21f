package solo

import (
	"context"
	"maps"

	"github.com/google/uuid"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/deal/daily"
	"github.com/impatience-race/impatience/internal/lobby"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/match"
)

// Attempt returns the room of the player's attempt at a date's deal, or nil.
func (s *Service) Attempt(ctx context.Context, playerID string, game *engine.Game, date string) (*lobby.Room, error) {
	rec, err := s.load(ctx, playerID)
	if a := rec.Daily[game.ID()]; err == nil && a.Day == date {
		return s.rooms.Get(ctx, a.Room)
	}
	return nil, err
}

// Daily returns the player's one attempt at today's deal, beginning it if need
// be. Its clock starts whether or not they connect, so no attempt can be saved
// for after the deal has been published.
func (s *Service) Daily(ctx context.Context, p player.Player, game *engine.Game) (*lobby.Room, error) {
	now := s.store.Now()
	date := daily.Day(now)
	rec, _, err := s.records.Update(ctx, p.ID, func(rec *record, _ bool) error {
		if rec.Daily[game.ID()].Day >= date {
			return store.ErrUnchanged
		}
		deal, err := daily.Deal(ctx, s.store, s.advisor, game, date)
		if err != nil {
			return err
		}
		settings := lobby.DefaultSettings(game.ID(), false)
		settings.Difficulty, settings.TimeLimit = daily.Difficulty, daily.TimeLimit
		room, err := s.rooms.CreateUnlisted(ctx, p, settings, func(room *lobby.Room) {
			room.MakeSolo(match.Format{Mode: match.Daily, Day: date}, now)
			room.Begin(uuid.NewString(), game, lobby.Deal{Code: deal.Code(), Difficulty: daily.Difficulty}, now, now.Add(daily.Countdown))
		})
		if err != nil {
			return err
		}
		attempts := map[string]attempt{}
		maps.Copy(attempts, rec.Daily)
		attempts[game.ID()] = attempt{Day: date, Room: room.Code}
		rec.Daily = attempts
		return nil
	})
	if err != nil {
		return nil, err
	}
	return s.rooms.Get(ctx, rec.Daily[game.ID()].Room)
}
