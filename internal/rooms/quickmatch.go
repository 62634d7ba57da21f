package rooms

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/lobby"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/stats/leaderboard"
	"github.com/impatience-race/impatience/internal/stats/rating"
	"github.com/impatience-race/impatience/internal/store"
)

// claimTerm is how long quick match remembers where it sent a player, and which
// room it opened last. By then the directory knows both.
const claimTerm = 5 * time.Second

// QuickMatch holds a seat, ready, in the best public room for a game, opening
// one if none will do.
//
// Two claims, each a compare-and-set, make it agree across nodes: the player's
// own sends a double click to one room, and the game's sends people who find no
// room at the same moment to the same new one.
func (s *Service) QuickMatch(ctx context.Context, p player.Player, gameID string) (*lobby.Room, error) {
	if _, err := engine.GameByID(gameID); err != nil {
		return nil, refusal.New(refusal.BadRequest, "%v", err)
	}
	var refused []string
	for {
		code, _, err := s.claims.Update(ctx, gameID+"/"+p.ID, func(code *string, claimed bool) (err error) {
			if claimed && !slices.Contains(refused, *code) {
				return store.ErrUnchanged
			}
			*code, err = s.pick(ctx, p, gameID, refused)
			return err
		})
		if err != nil {
			return nil, err
		}
		room, err := s.Update(ctx, code, func(room *lobby.Room, now time.Time) error {
			return reserve(room, p, gameID, now)
		})
		if refusal.CodeOf(err) == "" {
			return room, err
		}
		refused = append(refused, code)
	}
}

func reserve(room *lobby.Room, p player.Player, gameID string, now time.Time) error {
	switch {
	case !suits(room, gameID):
		return refusal.New(refusal.WrongPhase, "The room has changed.")
	case room.Phase(now) == lobby.Countdown && awaits(room, p.ID, now):
		return nil
	default:
		return room.Reserve(p.ID, p.Name, now)
	}
}

// awaits reports whether the player is already down for the room's next race.
func awaits(room *lobby.Room, playerID string, now time.Time) bool {
	m := room.Member(playerID)
	return m != nil && m.Matched && (m.Ready() || m.Seated && room.Phase(now) == lobby.Countdown)
}

// suits reports whether a room offers what quick match promises.
func suits(room *lobby.Room, gameID string) bool {
	return room.Settings.Public && room.Settings.Game == gameID && room.Settings.Deal.Code == ""
}

// pick returns the code of the room to try next.
func (s *Service) pick(ctx context.Context, p player.Player, gameID string, refused []string) (string, error) {
	list, err := s.List(ctx)
	if err != nil {
		return "", err
	}
	now := s.store.Now()
	list = slices.DeleteFunc(list, func(room *lobby.Room) bool {
		return !suits(room, gameID) || slices.Contains(refused, room.Code)
	})
	if i := slices.IndexFunc(list, func(room *lobby.Room) bool { return awaits(room, p.ID, now) }); i >= 0 {
		return list[i].Code, nil
	}
	if len(list) == 0 || !joinable(list[0], now) {
		return s.newest(ctx, p, gameID, refused)
	}
	best := appeal(list[0], now)
	fullest := slices.DeleteFunc(list, func(room *lobby.Room) bool { return appeal(room, now) != best })
	return s.nearest(ctx, p, gameID, fullest)
}

// nearest returns the code of the room whose mean rating is nearest the player's,
// and of equals the first. Anyone unrated counts as a newcomer's rating.
func (s *Service) nearest(ctx context.Context, p player.Player, gameID string, list []*lobby.Room) (string, error) {
	const compared = 20
	list = list[:min(len(list), compared)]
	ids, people := []string{p.ID}, map[*lobby.Room][]string{}
	for _, room := range list {
		for _, m := range room.Members {
			if m.Seated && m.Bot == "" {
				ids, people[room] = append(ids, m.ID), append(people[room], m.ID)
			}
		}
	}
	ratings, err := s.boards.Values(ctx, leaderboard.Board{Game: gameID, Kind: leaderboard.Rating}, ids)
	if err != nil {
		return "", err
	}
	mean := func(ids ...string) float64 {
		sum := 0.0
		for _, id := range ids {
			sum += float64(cmp.Or(ratings[id], rating.Value(rating.Newcomer())))
		}
		return sum / float64(max(len(ids), 1))
	}
	gap := func(room *lobby.Room) float64 { return math.Abs(mean(people[room]...) - mean(p.ID)) }
	return slices.MinFunc(list, func(a, b *lobby.Room) int { return cmp.Compare(gap(a), gap(b)) }).Code, nil
}

// newest returns the room that quick match opened last for a game, or opens one.
func (s *Service) newest(ctx context.Context, p player.Player, gameID string, refused []string) (string, error) {
	for {
		code, claim, err := s.claims.Get(ctx, gameID)
		switch {
		case err == nil && !slices.Contains(refused, code):
			return code, nil
		case err != nil && !errors.Is(err, store.ErrNotFound):
			return "", err
		}
		room, version, err := s.insert(ctx, p, lobby.DefaultSettings(gameID, true), nil)
		if err != nil {
			return "", err
		}
		if _, err := s.claims.Put(ctx, gameID, room.Code, claim); !errors.Is(err, store.ErrConflict) {
			return room.Code, err
		}
		if err := s.rooms.Delete(ctx, room.Code, version); err != nil {
			return "", err
		}
	}
}
