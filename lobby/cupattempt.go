package lobby

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/deal/daily"
	"github.com/impatience-race/impatience/internal/deal/sealed"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
	"github.com/impatience-race/impatience/lobby/internal/roomstore"
	"github.com/impatience-race/impatience/match"
)

// maxCupAttempts bounds a player's record of attempts in cups that have yet to close.
const maxCupAttempts = 1000

// CupAttempt is the terms of one round of an any-time cup.
type CupAttempt struct {
	Cup        match.CupRound
	Title      string
	Rounds     int
	Game       string
	Difficulty solver.Difficulty
	TimeLimit  time.Duration
	// ClosesAt is the cup's end. An attempt that is under way then stands as it is.
	ClosesAt time.Time
	// Earlier is the races of the round's counted attempts, best first.
	Earlier []string
}

// spentAttempt records that a player has had their attempt at a round. It is kept until the cup closes.
type spentAttempt struct {
	Cup      match.CupRound `json:"cup"`
	Room     string         `json:"room"`
	ClosesAt time.Time      `json:"closesAt"`
}

// PlayCupRound returns the room of the player's one attempt at a round of an any-time cup,
// beginning it if need be. As with the daily deal, its clock starts whether or not they connect.
func (s *Service) PlayCupRound(ctx context.Context, p player.Player, a CupAttempt) (wire.Room, error) {
	code, err := s.spendAttempt(ctx, p, a)
	if err != nil {
		return wire.Room{}, err
	}
	room, err := s.rooms.Get(ctx, code)
	if errors.Is(err, roomstore.ErrNoRoom) || err == nil && (room.HostID != p.ID || room.Format.Cup != a.Cup) {
		err = refusal.New(refusal.WrongPhase, "You have had your one attempt at this round.")
	}
	if err != nil || room.Race.Over {
		return s.show(room, err)
	}
	if err := s.referee.Open(ctx, room.Race.Spec); err != nil {
		return wire.Room{}, err
	}
	return s.show(room, s.admitSoloRace(ctx, room))
}

// spendAttempt returns the code of the attempt's room. Of requests that arrive together one
// is recorded, and nobody learns of the rooms that the others made.
func (s *Service) spendAttempt(ctx context.Context, p player.Player, a CupAttempt) (code string, err error) {
	_, _, err = s.cupAttempts.Update(ctx, p.ID, func(spent *[]spentAttempt, _ bool) error {
		if i := slices.IndexFunc(*spent, func(old spentAttempt) bool { return old.Cup == a.Cup }); i >= 0 {
			code = (*spent)[i].Room
			return store.ErrUnchanged
		}
		now := s.store.Now()
		*spent = slices.DeleteFunc(*spent, func(old spentAttempt) bool { return now.Sub(old.ClosesAt) > time.Hour })
		if len(*spent) >= maxCupAttempts {
			return refusal.New(refusal.RateLimited, "You have played %d rounds of cups that have yet to close, which is the limit.", maxCupAttempts)
		}
		room, err := s.openCupAttempt(ctx, p, a)
		if err != nil {
			return err
		}
		code = room.Code
		*spent = append(*spent, spentAttempt{Cup: a.Cup, Room: code, ClosesAt: a.ClosesAt})
		return nil
	})
	return code, err
}

func (s *Service) openCupAttempt(ctx context.Context, p player.Player, a CupAttempt) (*rooms.Room, error) {
	game, err := engine.GameByID(a.Game)
	if err != nil {
		return nil, err
	}
	// The deal is found first, so that the solver's time is not taken from the countdown.
	seal, err := s.dealer.SealRound(ctx, sealed.Round{Cup: a.Cup, Game: game, Difficulty: a.Difficulty, ClosesAt: a.ClosesAt})
	if err != nil {
		return nil, err
	}
	startsAt := s.store.Now().Add(daily.Countdown)
	if !startsAt.Before(a.ClosesAt) {
		return nil, refusal.New(refusal.WrongPhase, "This cup closes before the cards could be dealt.")
	}
	return s.openAttempt(ctx, p, attemptTerms{
		seal:      seal,
		format:    match.Format{Mode: match.ModeCup, Cup: a.Cup},
		startsAt:  startsAt,
		timeLimit: a.TimeLimit,
		prepare: func(room *rooms.Room) {
			room.EndBy(a.ClosesAt)
			room.Cup = rooms.Cup{
				Plan:    CupPlan{ID: a.Cup.ID, Title: a.Title, Rounds: a.Rounds, Round: a.Cup.Round},
				Begun:   a.Cup.Round,
				Earlier: spread(a.Earlier, maxEarlier),
			}
		},
	})
}

// untilLastCloses returns how long a player's record of attempts is still needed.
func untilLastCloses(spent []spentAttempt, now time.Time) (d time.Duration) {
	for _, a := range spent {
		d = max(d, a.ClosesAt.Sub(now))
	}
	return d
}
