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

const (
	// claimTerm is how long quick match remembers where it sent a player, and which
	// room it opened last. By then the directory knows both.
	claimTerm = 5 * time.Second
	// maxRoomsTried is how many listed rooms may turn a player away before one is opened for them.
	maxRoomsTried = 10
	// activeWithin is how recently someone who is racing bots must have moved, to be sent a rival.
	activeWithin = time.Minute
)

var errUnsuitable = refusal.New(refusal.WrongPhase, "That room will not do for this player.")

// QuickMatch makes a player ready for the next race of the best public room for a
// game, opening one if none will do.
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
			if room.Settings.Game != gameID {
				return errUnsuitable
			}
			return s.reserve(ctx, room, p, now)
		})
		if refusal.CodeOf(err) == "" {
			return s.show(room, err)
		}
		refused = append(refused, code)
	}
}

// reserve puts a player in a room's next race, or refuses if quick match should look elsewhere.
func (s *Service) reserve(ctx context.Context, room *rooms.Room, p player.Player, now time.Time) error {
	racer := room.LoneRacer()
	switch {
	case room.Expects(p.ID, now):
		return nil
	case !room.OpenToQuickMatch(now):
		return errUnsuitable
	case racer != nil && racer.ID == p.ID:
		return room.Switch(p.ID)
	}
	if err := s.checkCompany(ctx, room, p.ID, now); err != nil {
		return err
	}
	if err := room.Reserve(p.ID, p.Name, now); err != nil {
		return err
	}
	if s.aloneOnSite(p.ID) {
		room.SkipRivalWait(p.ID)
	}
	return nil
}

// checkCompany refuses a room where someone blocks the player or is blocked by them, and
// one whose lone racer has stopped playing.
func (s *Service) checkCompany(ctx context.Context, room *rooms.Room, playerID string, now time.Time) error {
	var others []string
	for _, m := range room.Members {
		if m.Bot == "" && m.ID != playerID {
			others = append(others, m.ID)
		}
	}
	if len(others) == 0 {
		return nil
	}
	blocked, err := s.eitherBlocks(ctx, playerID, others...)
	if err != nil {
		return err
	}
	if blocked {
		return errUnsuitable
	}
	// Someone who is waiting there already is reason enough to go.
	racer := room.LoneRacer()
	if racer == nil || room.SeatsWanted(now) > 1 {
		return nil
	}
	still, err := s.referee.StillFor(ctx, room.Race.Spec, racer.ID)
	if still > activeWithin {
		return errUnsuitable
	}
	return err
}

// pickRoom returns the code of the room to try next.
func (s *Service) pickRoom(ctx context.Context, p player.Player, gameID string, refused []string) (string, error) {
	list, err := s.rooms.List(ctx)
	if err != nil {
		return "", err
	}
	now := s.store.Now()
	list = slices.DeleteFunc(list, func(room *rooms.Room) bool {
		return room.Settings.Game != gameID || slices.Contains(refused, room.Code)
	})
	if i := slices.IndexFunc(list, func(room *rooms.Room) bool { return room.HasReservation(p.ID, now) }); i >= 0 {
		return list[i].Code, nil
	}
	list = slices.DeleteFunc(list, func(room *rooms.Room) bool { return !room.OpenToQuickMatch(now) || !room.HasFreeSeat(now) })
	if len(list) == 0 || len(refused) >= maxRoomsTried {
		return s.newestRoom(ctx, p, gameID, refused)
	}
	compare := func(a, b *rooms.Room) int {
		return cmp.Or(cmp.Compare(prospect(a, p.ID, now), prospect(b, p.ID, now)), cmp.Compare(b.SeatsWanted(now), a.SeatsWanted(now)))
	}
	best := slices.MinFunc(list, compare)
	return s.nearestInRating(ctx, p, gameID, slices.DeleteFunc(list, func(room *rooms.Room) bool { return compare(room, best) != 0 }))
}

// prospect ranks a room by how soon a player is likely to race a person there. Lowest is best.
func prospect(room *rooms.Room, playerID string, now time.Time) int {
	switch {
	case room.LoneRacer() != nil:
		return 1
	case room.HasEagerRival(playerID, now):
		return 0
	default:
		return 2
	}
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
