package cup

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/impatience-race/impatience/internal/cup/rules"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/stats/rating"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/lobby"
	"github.com/impatience-race/impatience/match"
)

// Enter enters a player, and puts them in a team if one is named, by its index or its name. It is idempotent.
func (s *Service) Enter(ctx context.Context, id, playerID string, team json.RawMessage) error {
	c, err := s.load(ctx, id)
	if err != nil {
		return err
	}
	return s.enter(ctx, c, playerID, team)
}

func (s *Service) enter(ctx context.Context, c stored, playerID string, team json.RawMessage) error {
	choosing := team != nil && string(team) != "null"
	if c.Entry(playerID) != nil && !choosing {
		return nil
	}
	value, err := s.ratingOf(ctx, playerID, c.Settings.Rounds[0].Game)
	if err != nil {
		return err
	}
	c, err = s.update(ctx, c.ID, func(c *rules.Cup, now time.Time) error {
		if err := c.Enter(playerID, value, now); err != nil || !choosing {
			return err
		}
		return c.ChooseTeam(playerID, teamIndex(c.Settings, team))
	})
	if err != nil {
		return err
	}
	return s.listFor(ctx, playerID, c.Cup)
}

// teamIndex returns the team that a client names, or -1.
func teamIndex(s rules.Settings, team json.RawMessage) int {
	var index int
	var name string
	switch {
	case json.Unmarshal(team, &index) == nil:
		return index
	case json.Unmarshal(team, &name) == nil:
		return s.TeamNamed(name)
	}
	return -1
}

func (s *Service) ratingOf(ctx context.Context, playerID, game string) (int64, error) {
	career, err := s.config.Stats.Get(ctx, playerID)
	if stats := career.Games[game]; stats != nil && stats.RatedRaces > 0 {
		return rating.Value(stats.Skill), err
	}
	return rating.Value(rating.Newcomer()), err
}

// Withdraw takes out a player who has not raced, and frees their seat, which would enter them again. It is idempotent.
func (s *Service) Withdraw(ctx context.Context, id, playerID string) error {
	c, err := s.act(ctx, id, func(c *rules.Cup, _ time.Time) error {
		if c.Entry(playerID) == nil {
			return store.ErrUnchanged
		}
		if err := c.Withdraw(playerID); err != nil || c.RoomCode == "" {
			return err
		}
		return s.config.Lobby.GiveUpCupSeat(ctx, c.RoomCode, c.ID, playerID)
	})
	if err != nil {
		return err
	}
	return s.listFor(ctx, playerID, c.Cup)
}

// Attempt returns the room of a player's one attempt at round n of an any-time cup,
// entering them and beginning it if need be.
func (s *Service) Attempt(ctx context.Context, id string, n int, p player.Player) (wire.Room, error) {
	c, err := s.load(ctx, id)
	if err != nil {
		return wire.Room{}, err
	}
	if err := c.CheckAttempt(p.ID, n, s.store.Now()); err != nil {
		return wire.Room{}, err
	}
	table, err := s.count(ctx, c)
	if err != nil {
		return wire.Room{}, err
	}
	if err := s.enter(ctx, c, p.ID, nil); err != nil {
		return wire.Room{}, err
	}
	room, err := s.config.Lobby.PlayCupRound(ctx, p, lobby.CupAttempt{
		Cup:        match.CupRound{ID: c.ID, Round: n},
		Title:      titleOf(c.Cup),
		Rounds:     len(c.Rounds),
		Game:       c.Settings.Rounds[n-1].Game,
		Difficulty: c.Settings.Rounds[n-1].Difficulty,
		TimeLimit:  c.Settings.TimeLimit,
		ClosesAt:   c.Settings.EndsAt,
		Earlier:    wire.Each(table.Ranked[n-1], func(cell *rules.Cell) string { return cell.Run.RaceID }),
	})
	if err != nil {
		return wire.Room{}, err
	}
	// The attempt's clock is running, so the player gets their room whatever becomes of this.
	_, err = s.update(ctx, c.ID, func(c *rules.Cup, _ time.Time) error {
		return unchangedUnless(c.NoteAttempt(p.ID, rules.Attempt{Round: n, RaceID: room.Race.ID, RoomCode: room.Code}))
	})
	s.config.Telemetry.Failure("cannot note an attempt at a cup", err, "cup", c.ID)
	return room, nil
}

// SealedUntil returns when a viewer may see the cards of an any-time cup's round, or the
// zero time if they may now. viewerID is empty for a stranger.
func (s *Service) SealedUntil(ctx context.Context, round match.CupRound, viewerID string) (time.Time, error) {
	c, err := s.load(ctx, round.ID)
	switch {
	case errors.Is(err, errNoCup):
		return time.Time{}, nil
	case err != nil:
		return time.Time{}, err
	}
	return c.SealedUntil(round.Round, viewerID, s.store.Now()), nil
}
