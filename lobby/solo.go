package lobby

import (
	"context"
	"errors"
	"slices"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
	"github.com/impatience-race/impatience/lobby/internal/view"
	"github.com/impatience-race/impatience/match"
)

// maxSoloRooms bounds how many of a player's finished solo rooms are remembered. One
// may still be open in a tab, and start another game.
const maxSoloRooms = 8

// soloRecord is the rooms that a player may want to return to.
type soloRecord struct {
	Solo     []string           `json:"solo,omitzero"`  // latest first
	Attempts map[string]attempt `json:"daily,omitzero"` // the latest in each series of sealed deals
}

// PlaySolo returns the player's unfinished game of the kind chosen, or a new one.
// Asking for a fresh game or a named deal gives up the unfinished one.
func (s *Service) PlaySolo(ctx context.Context, p player.Player, c wire.Choices, fresh bool) (wire.Room, error) {
	settings, err := s.choices.ForNewRoom(ctx, wire.Choices{Game: c.Game, Difficulty: c.Difficulty, DealCode: c.DealCode})
	if err != nil {
		return wire.Room{}, err
	}
	var room *rooms.Room
	var givenUp []match.Spec
	_, _, err = s.solo.Update(ctx, p.ID, func(rec *soloRecord, _ bool) error {
		known, err := s.soloRooms(ctx, p.ID, rec.Solo)
		if err != nil {
			return err
		}
		givenUp, rec.Solo = nil, nil
		for _, room = range known {
			unfinished, old := room.Unfinished(s.store.Now()), room.Settings
			switch same := old.Game == settings.Game; {
			case same && unfinished && !fresh && settings.Deal.Code == "":
				return store.ErrUnchanged
			case same && room.Race == nil && old.Difficulty == settings.Difficulty && old.Deal == settings.Deal:
				return store.ErrUnchanged // the first of a double click
			case same && unfinished:
				givenUp = append(givenUp, room.Race.Spec)
			case unfinished || len(rec.Solo) < maxSoloRooms:
				rec.Solo = append(rec.Solo, room.Code)
			}
		}
		if room, err = s.openSolo(ctx, p, settings, match.Format{Mode: match.ModeSolo}); err != nil {
			return err
		}
		rec.Solo = slices.Insert(rec.Solo, 0, room.Code)
		return nil
	})
	if err != nil {
		return wire.Room{}, err
	}
	for _, spec := range givenUp {
		if err := s.referee.Abandon(ctx, spec); err != nil {
			return wire.Room{}, err
		}
	}
	return s.show(room, nil)
}

func (s *Service) openSolo(ctx context.Context, p player.Player, settings rooms.Settings, format match.Format) (*rooms.Room, error) {
	return s.rooms.CreateUnlisted(ctx, p, settings, func(room *rooms.Room) { room.MakeSolo(format, s.store.Now()) })
}

// Unfinished returns the player's solo games and daily attempts that are under way.
func (s *Service) Unfinished(ctx context.Context, playerID string) ([]wire.Room, error) {
	list, err := s.unfinished(ctx, playerID)
	return view.Rooms(list, s.store.Now()), err
}

func (s *Service) unfinished(ctx context.Context, playerID string) ([]*rooms.Room, error) {
	rec, err := s.loadSolo(ctx, playerID)
	if err != nil {
		return nil, err
	}
	var codes []string
	for _, a := range rec.Attempts {
		codes = append(codes, a.Room)
	}
	slices.Sort(codes)
	known, err := s.soloRooms(ctx, playerID, append(codes, rec.Solo...))
	return slices.DeleteFunc(known, func(room *rooms.Room) bool { return !room.Unfinished(s.store.Now()) }), err
}

// soloRooms returns those of codes that are still the player's: an expired room's
// code can be used again.
func (s *Service) soloRooms(ctx context.Context, playerID string, codes []string) ([]*rooms.Room, error) {
	known, err := s.rooms.GetMany(ctx, codes)
	return slices.DeleteFunc(known, func(room *rooms.Room) bool {
		return room.HostID != playerID || !room.Traits().Solo
	}), err
}

// Forget ends a player's unfinished games and erases the record of them.
func (s *Service) Forget(ctx context.Context, playerID string) error {
	unfinished, err := s.unfinished(ctx, playerID)
	for _, room := range unfinished {
		err = errors.Join(err, s.referee.Abandon(ctx, room.Race.Spec))
	}
	if err != nil {
		return err
	}
	_, version, err := s.solo.Get(ctx, playerID)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	return s.solo.Delete(ctx, playerID, version)
}

func (s *Service) loadSolo(ctx context.Context, playerID string) (soloRecord, error) {
	rec, _, err := s.solo.Get(ctx, playerID)
	if errors.Is(err, store.ErrNotFound) {
		err = nil
	}
	return rec, err
}
