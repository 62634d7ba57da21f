package lobby

import (
	"context"
	"slices"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
	"github.com/impatience-race/impatience/match"
)

// maxSoloRooms bounds how many of a player's finished solo rooms are remembered. One
// may still be open in a tab, and start another game.
const maxSoloRooms = 8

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

// admitSoloRace is asked before a race starts in a room for one that PlaySolo has not just
// chosen. It puts the room in the player's record, from which a finished one may have
// been dropped, and refuses a second unfinished solo game of one game.
func (s *Service) admitSoloRace(ctx context.Context, room *rooms.Room) error {
	_, _, err := s.solo.Update(ctx, room.HostID, func(rec *soloRecord, _ bool) error {
		if !room.Traits().ChoosesDeal {
			return s.addOther(ctx, room.HostID, rec, room.Code)
		}
		known, err := s.soloRooms(ctx, room.HostID, rec.Solo)
		if err != nil {
			return err
		}
		for _, other := range known {
			if other.Code != room.Code && other.Settings.Game == room.Settings.Game && other.Unfinished(s.store.Now()) {
				return refusal.New(refusal.WrongPhase, "You have this game unfinished in room %s. Finish it or give it up first.", other.Code)
			}
		}
		if slices.Contains(rec.Solo, room.Code) {
			return store.ErrUnchanged
		}
		rec.Solo = slices.Insert(rec.Solo, 0, room.Code)
		return nil
	})
	return err
}
