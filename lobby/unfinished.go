package lobby

import (
	"context"
	"errors"
	"slices"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
	"github.com/impatience-race/impatience/lobby/internal/view"
)

// maxOtherRooms bounds soloRecord.Others. It is more than a ghost race and a practice of every game.
const maxOtherRooms = 16

// soloRecord is the rooms that a player may want to return to.
type soloRecord struct {
	Solo     []string           `json:"solo,omitzero"`  // latest first
	Attempts map[string]attempt `json:"daily,omitzero"` // the latest in each series of sealed deals
	// Others are ghost races, practice, attempts at cups, and daily attempts that a later one has replaced, latest
	// first. Without this list they can still be played from their links.
	Others []string `json:"others,omitzero"`
}

// Unfinished returns the player's games for one that are under way: solo games and
// attempts, and apart from those, ghost races and practice.
func (s *Service) Unfinished(ctx context.Context, playerID string) (games, reruns []wire.Room, err error) {
	list, err := s.unfinished(ctx, playerID)
	games, reruns = []wire.Room{}, []wire.Room{}
	for _, room := range list {
		if shown := view.Room(room, s.store.Now()); room.Traits().KeepsDeal {
			reruns = append(reruns, shown)
		} else {
			games = append(games, shown)
		}
	}
	return games, reruns, err
}

func (s *Service) unfinished(ctx context.Context, playerID string) ([]*rooms.Room, error) {
	rec, err := s.loadSolo(ctx, playerID)
	if err != nil {
		return nil, err
	}
	var attempts []string
	for _, a := range rec.Attempts {
		attempts = append(attempts, a.Room)
	}
	slices.Sort(attempts)
	known, err := s.soloRooms(ctx, playerID, slices.Concat(attempts, rec.Solo, rec.Others))
	return slices.DeleteFunc(known, func(room *rooms.Room) bool { return !room.Unfinished(s.store.Now()) }), err
}

// GiveUp resigns one of the player's unfinished games. Any other race is left alone.
func (s *Service) GiveUp(ctx context.Context, playerID, raceID string) error {
	unfinished, err := s.unfinished(ctx, playerID)
	for _, room := range unfinished {
		switch spec := room.Race.Spec; {
		case spec.ID != raceID:
		case s.store.Now().Before(spec.StartsAt):
			return refusal.New(refusal.WrongPhase, "That game is still in its countdown. Try again in a moment.")
		default:
			return s.referee.Abandon(ctx, spec)
		}
	}
	return err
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
	if _, err := s.cupAttempts.Remove(ctx, playerID); err != nil {
		return err
	}
	_, version, err := s.solo.Get(ctx, playerID)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	return s.solo.Delete(ctx, playerID, version)
}

// addOther puts a room first in rec.Others, and drops those whose races are over.
func (s *Service) addOther(ctx context.Context, playerID string, rec *soloRecord, code string) error {
	known, err := s.soloRooms(ctx, playerID, rec.Others)
	if err != nil {
		return err
	}
	rec.Others = []string{code}
	for _, room := range known {
		open := room.Race == nil || room.Unfinished(s.store.Now())
		if open && room.Code != code && len(rec.Others) < maxOtherRooms {
			rec.Others = append(rec.Others, room.Code)
		}
	}
	return nil
}

// soloRooms returns those of codes that are still the player's: an expired room's
// code can be used again.
func (s *Service) soloRooms(ctx context.Context, playerID string, codes []string) ([]*rooms.Room, error) {
	known, err := s.rooms.GetMany(ctx, codes)
	return slices.DeleteFunc(known, func(room *rooms.Room) bool {
		return room.HostID != playerID || !room.Traits().Solo
	}), err
}

func (s *Service) loadSolo(ctx context.Context, playerID string) (soloRecord, error) {
	rec, _, err := s.solo.Get(ctx, playerID)
	if errors.Is(err, store.ErrNotFound) {
		err = nil
	}
	return rec, err
}
