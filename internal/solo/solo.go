// Package solo opens the rooms that are for one player: solo games, the daily
// deal, ghost races and practice. They are played like any other room.
package solo

import (
	"context"
	"errors"
	"slices"

	"github.com/impatience-race/impatience/internal/deal/solverqueue"
	"github.com/impatience-race/impatience/internal/lobby"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/rooms"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/match"
	"github.com/impatience-race/impatience/match/referee"
)

// maxRooms bounds how many of a player's finished solo rooms are remembered. One
// may still be open in a tab, and start another game.
const maxRooms = 8

// record is the rooms that a player may want to return to.
type record struct {
	Solo  []string           `json:"solo,omitzero"`  // latest first
	Daily map[string]attempt `json:"daily,omitzero"` // the latest in each game
}

type attempt struct {
	Day  string `json:"day"`
	Room string `json:"room"`
}

// Service opens rooms for one.
type Service struct {
	store   store.Store
	rooms   *rooms.Service
	referee *referee.Referee
	advisor *solverqueue.Advisor
	records store.Table[record]
}

// NewService returns a Service that keeps track of its rooms in s.
func NewService(s store.Store, r *rooms.Service, ref *referee.Referee, a *solverqueue.Advisor) *Service {
	return &Service{store: s, rooms: r, referee: ref, advisor: a, records: store.Table[record]{Records: s, Prefix: "solo/"}}
}

// Play returns the player's unfinished game of the kind chosen, or a new one.
// Asking for a fresh game or a named deal gives up the unfinished one.
func (s *Service) Play(ctx context.Context, p player.Player, choices rooms.Choices, fresh bool) (*lobby.Room, error) {
	settings, err := s.rooms.Settings(ctx, rooms.Choices{Game: choices.Game, Difficulty: choices.Difficulty, DealCode: choices.DealCode})
	if err != nil {
		return nil, err
	}
	var room *lobby.Room
	var givenUp []match.Spec
	_, _, err = s.records.Update(ctx, p.ID, func(rec *record, _ bool) error {
		known, err := s.roomsOf(ctx, p.ID, rec.Solo)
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
			case unfinished || len(rec.Solo) < maxRooms:
				rec.Solo = append(rec.Solo, room.Code)
			}
		}
		if room, err = s.open(ctx, p, settings, match.Format{Mode: match.Solo}); err != nil {
			return err
		}
		rec.Solo = slices.Insert(rec.Solo, 0, room.Code)
		return nil
	})
	if err != nil {
		return nil, err
	}
	for _, spec := range givenUp {
		if err := s.referee.Abandon(ctx, spec); err != nil {
			return nil, err
		}
	}
	return room, nil
}

func (s *Service) open(ctx context.Context, p player.Player, settings lobby.Settings, format match.Format) (*lobby.Room, error) {
	return s.rooms.CreateUnlisted(ctx, p, settings, func(room *lobby.Room) { room.MakeSolo(format, s.store.Now()) })
}

// Unfinished returns the player's solo games and daily attempts that are under way.
func (s *Service) Unfinished(ctx context.Context, playerID string) ([]*lobby.Room, error) {
	rec, err := s.load(ctx, playerID)
	if err != nil {
		return nil, err
	}
	var codes []string
	for _, a := range rec.Daily {
		codes = append(codes, a.Room)
	}
	slices.Sort(codes)
	known, err := s.roomsOf(ctx, playerID, append(codes, rec.Solo...))
	return slices.DeleteFunc(known, func(room *lobby.Room) bool { return !room.Unfinished(s.store.Now()) }), err
}

// roomsOf returns those of codes that are still the player's: an expired room's
// code can be used again.
func (s *Service) roomsOf(ctx context.Context, playerID string, codes []string) ([]*lobby.Room, error) {
	known, err := s.rooms.GetMany(ctx, codes)
	return slices.DeleteFunc(known, func(room *lobby.Room) bool {
		return room.HostID != playerID || room.Format.Mode == match.Open
	}), err
}

// Forget ends a player's unfinished games and erases the record of them.
func (s *Service) Forget(ctx context.Context, playerID string) error {
	unfinished, err := s.Unfinished(ctx, playerID)
	for _, room := range unfinished {
		err = errors.Join(err, s.referee.Abandon(ctx, room.Race.Spec))
	}
	if err != nil {
		return err
	}
	_, version, err := s.records.Get(ctx, playerID)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	return s.records.Delete(ctx, playerID, version)
}

func (s *Service) load(ctx context.Context, playerID string) (record, error) {
	rec, _, err := s.records.Get(ctx, playerID)
	if errors.Is(err, store.ErrNotFound) {
		err = nil
	}
	return rec, err
}
