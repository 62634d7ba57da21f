package lobby

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/stats/leaderboard"
	"github.com/impatience-race/impatience/internal/stats/rating"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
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
func (s *Service) QuickMatch(ctx context.Context, p player.Player, gameID string) (wire.Room, error) {
	if _, err := engine.GameByID(gameID); err != nil {
		return wire.Room{}, refusal.New(refusal.BadRequest, "%v", err)
	}
	var refused []string
	for {
		code, _, err := s.claims.Update(ctx, gameID+"/"+p.ID, func(code *string, claimed bool) (err error) {
			if claimed && !slices.Contains(refused, *code) {
				return store.ErrUnchanged
			}
			*code, err = s.pickRoom(ctx, p, gameID, refused)
			return err
		})
		if err != nil {
			return wire.Room{}, err
		}
		room, err := s.rooms.Update(ctx, code, func(room *rooms.Room, now time.Time) error {
			return reserve(room, p, gameID, now)
		})
		if refusal.CodeOf(err) == "" {
			return s.show(room, err)
		}
		refused = append(refused, code)
	}
}

func reserve(room *rooms.Room, p player.Player, gameID string, now time.Time) error {
	switch {
	case !suitsQuickMatch(room, gameID):
		return refusal.New(refusal.WrongPhase, "The room has changed.")
	case room.Phase(now) == rooms.Countdown && hasReservation(room, p.ID, now):
		return nil
	default:
		return room.Reserve(p.ID, p.Name, now)
	}
}

// hasReservation reports whether the player already has a seat held in the room's next race.
func hasReservation(room *rooms.Room, playerID string, now time.Time) bool {
	m := room.Member(playerID)
	return m != nil && m.Matched && (m.Ready() || m.Seated && room.Phase(now) == rooms.Countdown)
}

// suitsQuickMatch reports whether a room offers what quick match promises.
func suitsQuickMatch(room *rooms.Room, gameID string) bool {
	return room.Settings.Public && room.Settings.Game == gameID && room.Settings.Deal.Code == ""
}

// pickRoom returns the code of the room to try next.
func (s *Service) pickRoom(ctx context.Context, p player.Player, gameID string, refused []string) (string, error) {
	list, err := s.rooms.List(ctx)
	if err != nil {
		return "", err
	}
	now := s.store.Now()
	list = slices.DeleteFunc(list, func(room *rooms.Room) bool {
		return !suitsQuickMatch(room, gameID) || slices.Contains(refused, room.Code)
	})
	if i := slices.IndexFunc(list, func(room *rooms.Room) bool { return hasReservation(room, p.ID, now) }); i >= 0 {
		return list[i].Code, nil
	}
	if len(list) == 0 || !list[0].Joinable(now) {
		return s.newestRoom(ctx, p, gameID, refused)
	}
	best := list[0].ListOrder(now)
	fullest := slices.DeleteFunc(list, func(room *rooms.Room) bool { return room.ListOrder(now) != best })
	return s.nearestInRating(ctx, p, gameID, fullest)
}

// nearestInRating returns the code of the room whose mean rating is nearest the player's,
// and of equals the first. Anyone unrated counts as a newcomer's rating.
func (s *Service) nearestInRating(ctx context.Context, p player.Player, gameID string, list []*rooms.Room) (string, error) {
	const compared = 20
	list = list[:min(len(list), compared)]
	ids, people := []string{p.ID}, map[*rooms.Room][]string{}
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
	gap := func(room *rooms.Room) float64 { return math.Abs(mean(people[room]...) - mean(p.ID)) }
	return slices.MinFunc(list, func(a, b *rooms.Room) int { return cmp.Compare(gap(a), gap(b)) }).Code, nil
}

// newestRoom returns the room that quick match opened last for a game, or opens one.
func (s *Service) newestRoom(ctx context.Context, p player.Player, gameID string, refused []string) (string, error) {
	for {
		code, claim, err := s.claims.Get(ctx, gameID)
		switch {
		case err == nil && !slices.Contains(refused, code):
			return code, nil
		case err != nil && !errors.Is(err, store.ErrNotFound):
			return "", err
		}
		room, err := s.rooms.CreateUnlisted(ctx, p, rooms.DefaultSettings(gameID, true), (*rooms.Room).Disown)
		if err != nil {
			return "", err
		}
		if _, err := s.claims.Put(ctx, gameID, room.Code, claim); !errors.Is(err, store.ErrConflict) {
			return room.Code, err
		}
		if err := s.rooms.Discard(ctx, room.Code); err != nil {
			return "", err
		}
	}
}
