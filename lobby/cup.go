package lobby

import (
	"context"
	"errors"
	"time"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/lobby/internal/choices"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
	"github.com/impatience-race/impatience/lobby/internal/roomstore"
)

const (
	cupSeats = 100
	// settleTime is how long a race that has ended is given to reach its room.
	settleTime = 2 * time.Second
)

// CupPlan is what a live cup wants of its room next.
type CupPlan = rooms.CupPlan

// CupStatus is how far a live cup's room has got.
type CupStatus struct {
	// Round is the latest that the room has begun or passed, and At is when it did.
	Round int
	At    time.Time
	// RaceID is empty if that round was passed because nobody came.
	RaceID string
	// CheckAt is when the room next needs SyncCupRoom, if nobody is in it. Zero means that nothing is due.
	CheckAt time.Time
}

// CreateCupRoom makes a live cup's room, with the settings in c, and returns its code.
func (s *Service) CreateCupRoom(ctx context.Context, organiser player.Player, c wire.Choices, plan CupPlan) (string, error) {
	settings := rooms.DefaultSettings(plan.Game, false)
	settings.Seats = cupSeats
	settings, err := applyCupChoices(c, settings)
	if err != nil {
		return "", err
	}
	room, err := s.rooms.CreateUnlisted(ctx, organiser, settings, func(room *rooms.Room) { room.MakeLiveCup(plan) })
	if err != nil {
		return "", err
	}
	return room.Code, nil
}

// ConfigureCupRoom changes the settings of a live cup's room.
func (s *Service) ConfigureCupRoom(ctx context.Context, code, cupID string, c wire.Choices) error {
	_, err := s.updateCupRoom(ctx, code, cupID, func(room *rooms.Room, _ time.Time) error {
		settings, err := applyCupChoices(c, room.Settings)
		if err != nil {
			return err
		}
		return room.ConfigureCup(settings)
	})
	return err
}

// GiveUpCupSeat makes a watcher of a player who is in a live cup's room. It refuses one who is racing.
func (s *Service) GiveUpCupSeat(ctx context.Context, code, cupID, playerID string) error {
	_, err := s.updateCupRoom(ctx, code, cupID, func(room *rooms.Room, _ time.Time) error { return room.GiveUpCupSeat(playerID) })
	if errors.Is(err, roomstore.ErrNoRoom) {
		return nil
	}
	return err
}

// applyCupChoices leaves out the game, the difficulty and the title, which come from the plan.
func applyCupChoices(c wire.Choices, old rooms.Settings) (rooms.Settings, error) {
	if c.DealCode != nil && *c.DealCode != "" {
		return old, refusal.New(refusal.BadRequest, `A cup's deals are picked by the server, so it takes no "dealCode".`)
	}
	c.Game, c.Difficulty, c.Title = nil, nil, nil
	settings, err := choices.Resolved{Choices: c}.Apply(old)
	return rooms.CupSettings(settings), err
}

// SyncCupRoom gives a live cup's room its plan, and begins or passes a round that is due. It is
// idempotent, and is all that the room needs when nobody is connected to it.
func (s *Service) SyncCupRoom(ctx context.Context, code string, plan CupPlan) (CupStatus, error) {
	room, err := s.updateCupRoom(ctx, code, plan.ID, func(room *rooms.Room, _ time.Time) error {
		room.SetPlan(plan)
		return nil
	})
	if err != nil {
		return CupStatus{}, err
	}
	now := s.store.Now()
	status := CupStatus{Round: room.Cup.Begun, At: room.Cup.BegunAt}
	status.CheckAt, _ = room.NextStart(now)
	race := room.RoundRace()
	if race == nil {
		return status, nil
	}
	status.RaceID = race.Spec.ID
	if race.Over {
		return status, nil
	}
	status.CheckAt = now.Add(settleTime)
	if plan.Round == room.Cup.Begun && now.Before(race.EndsAt) {
		status.CheckAt = race.EndsAt.Add(settleTime)
	}
	return status, s.keepRaceGoing(ctx, race, plan.Round != room.Cup.Begun)
}

// keepRaceGoing does for a round what its room's hubs would, in case their nodes have died. It makes
// sure that the race is stored, or, once the cup has moved on, that the room knows of its end.
func (s *Service) keepRaceGoing(ctx context.Context, race *rooms.Race, movedOn bool) error {
	results, err := s.referee.Results(ctx, []string{race.Spec.ID})
	switch {
	case err != nil:
		return err
	case len(results) == 0:
		return s.referee.Open(ctx, race.Spec)
	case movedOn:
		return s.rooms.Conclude(ctx, results[0])
	default:
		return nil
	}
}

// updateCupRoom is Update for a code that may have expired and been given to another room.
func (s *Service) updateCupRoom(ctx context.Context, code, cupID string, change roomstore.Change) (*rooms.Room, error) {
	return s.rooms.Update(ctx, code, func(room *rooms.Room, now time.Time) error {
		if !room.Traits().Planned || room.Cup.Plan.ID != cupID {
			return roomstore.ErrNoRoom
		}
		return change(room, now)
	})
}
