package lobby

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/impatience-race/impatience/internal/deal/sealed"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
	"github.com/impatience-race/impatience/match"
)

// attempt is a player's one try at a round of a series of sealed deals.
type attempt struct {
	Round string `json:"day"`
	Room  string `json:"room"`
}

// attemptTerms is what an attempt at a sealed deal is played under.
type attemptTerms struct {
	seal      sealed.Seal
	format    match.Format
	startsAt  time.Time
	timeLimit time.Duration
	// prepare, if it is not nil, edits the room once it has its race.
	prepare func(*rooms.Room)
}

// findAttempt returns the room of the player's attempt at a sealed deal, or nil.
func (s *Service) findAttempt(ctx context.Context, playerID string, seal sealed.Seal) (*rooms.Room, error) {
	rec, err := s.loadSolo(ctx, playerID)
	if a := rec.Attempts[seal.Series]; err == nil && a.Round == seal.Round {
		return s.rooms.Get(ctx, a.Room)
	}
	return nil, err
}

// beginAttempt returns the room of the player's one attempt at a sealed deal, making
// it if need be. Its clock starts whether or not they connect, so no attempt can be
// saved for after the deal has been published.
func (s *Service) beginAttempt(ctx context.Context, p player.Player, terms attemptTerms) (*rooms.Room, error) {
	seal := terms.seal
	rec, _, err := s.solo.Update(ctx, p.ID, func(rec *soloRecord, _ bool) error {
		if rec.Attempts[seal.Series].Round >= seal.Round {
			return store.ErrUnchanged
		}
		// An attempt begun just before its round ended may still be under way.
		if earlier, ok := rec.Attempts[seal.Series]; ok {
			if err := s.addOther(ctx, p.ID, rec, earlier.Room); err != nil {
				return err
			}
		}
		room, err := s.openAttempt(ctx, p, terms)
		if err != nil {
			return err
		}
		if rec.Attempts == nil {
			rec.Attempts = map[string]attempt{}
		}
		rec.Attempts[seal.Series] = attempt{Round: seal.Round, Room: room.Code}
		return nil
	})
	if err != nil {
		return nil, err
	}
	room, err := s.rooms.Get(ctx, rec.Attempts[seal.Series].Room)
	if err != nil || room.Race.Over {
		return room, err
	}
	return room, s.referee.Open(ctx, room.Race.Spec)
}

func (s *Service) openAttempt(ctx context.Context, p player.Player, terms attemptTerms) (*rooms.Room, error) {
	seal := terms.seal
	deal, err := s.dealer.Deal(ctx, seal)
	if err != nil {
		return nil, err
	}
	settings := rooms.DefaultSettings(seal.Game.ID(), false)
	settings.Difficulty, settings.TimeLimit = seal.Difficulty, terms.timeLimit
	return s.rooms.CreateUnlisted(ctx, p, settings, func(room *rooms.Room) {
		now := room.CreatedAt
		room.MakeSolo(terms.format, now)
		room.Begin(uuid.NewString(), seal.Game, rooms.Deal{Code: deal.Code(), Difficulty: seal.Difficulty}, now, terms.startsAt)
		if terms.prepare != nil {
			terms.prepare(room)
		}
	})
}
