// Package replay opens finished races to those who may see them: the result
// under the players' present names, the moves, and the review.
package replay

import (
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/impatience-race/impatience/internal/deal/sealed"
	"github.com/impatience-race/impatience/internal/deal/solverqueue"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/replay/review"
	"github.com/impatience-race/impatience/internal/replay/shared"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/store/retention"
	"github.com/impatience-race/impatience/match"
	"github.com/impatience-race/impatience/match/referee"
)

// maxStoredMistakes keeps a stored review under a megabyte. A longer one is worked out again when it is wanted.
const maxStoredMistakes = 5000

var errExpired = refusal.New(refusal.NotFound, "This race's moves are no longer kept.")

// Service reads finished races.
type Service struct {
	store   store.Store
	referee *referee.Referee
	players *player.Service
	solver  *solverqueue.Queue
	cups    sealed.Cups
	reviews store.Table[[]review.Run]
	results singleflight.Group
	logs    *shared.Cache[*referee.Log]
}

// NewService returns a Service for the races that r has ended.
func NewService(s store.Store, r *referee.Referee, players *player.Service, solver *solverqueue.Queue, cups sealed.Cups) *Service {
	reviews := store.Table[[]review.Run]{Records: s, Format: keys.Review, TTL: retention.Period}
	return &Service{store: s, referee: r, players: players, solver: solver, cups: cups, reviews: reviews, logs: shared.New[*referee.Log]("races")}
}

// Race is a finished race as one viewer may see it.
type Race struct {
	match.Result
	// ClosedUntil is set while the deal and the moves must be kept from the viewer.
	ClosedUntil time.Time
	// OwnCup is the race's round, if the viewer raced it. A private cup's id lets anyone enter, so others are not told it.
	OwnCup match.CupRound
}

// Actions returns how many actions the race had.
func (r Race) Actions() (actions int) {
	for _, s := range r.Standings {
		actions += s.Moves
	}
	return actions
}

// CheckOpen reports why the viewer may not see the race's cards.
func (r Race) CheckOpen() error {
	switch {
	case r.ClosedUntil.IsZero():
		return nil
	case r.Spec.Cup.ID != "":
		return refusal.New(refusal.Forbidden, "This round stays closed until you have finished it, or the cup is over.")
	default:
		return refusal.New(refusal.Forbidden, "A daily attempt stays closed until that day's last attempt has ended.")
	}
}

// Get returns a finished race, which is shared and must not be changed. viewerID is empty for a stranger.
func (s *Service) Get(ctx context.Context, raceID, viewerID string) (Race, error) {
	result, err := s.sharedResult(ctx, raceID)
	if err != nil {
		return Race{}, err
	}
	until, err := sealed.HiddenUntil(ctx, s.cups, result.Spec, viewerID, s.store.Now())
	if err != nil {
		return Race{}, err
	}
	race := Race{Result: result, ClosedUntil: until}
	if result.Spec.Has(viewerID) {
		race.OwnCup = result.Spec.Cup
	}
	return race, nil
}

// GetRun is Get, with the standing of one of the race's racers.
func (s *Service) GetRun(ctx context.Context, raceID, playerID, viewerID string) (Race, match.Standing, error) {
	race, err := s.Get(ctx, raceID, viewerID)
	if err != nil {
		return Race{}, match.Standing{}, err
	}
	standing, ok := race.Standing(playerID)
	if !ok {
		return Race{}, match.Standing{}, refusal.New(refusal.NotFound, "That player was not in that race.")
	}
	return race, standing, nil
}

// Log returns a race's moves, or nil if they have expired. Simultaneous callers share
// one reading. A caller who keeps them for long must have a limit of its own.
func (s *Service) Log(ctx context.Context, race Race) (*referee.Log, error) {
	if err := race.CheckOpen(); err != nil {
		return nil, err
	}
	log, release, err := s.logs.Get(ctx, race.Spec.ID, race.Actions(), func(ctx context.Context) (*referee.Log, error) {
		return s.referee.ReadLog(ctx, race.Result)
	})
	if err != nil {
		return nil, err
	}
	release()
	return log, nil
}

// RequireLog is Log for a caller who can do nothing without it.
func (s *Service) RequireLog(ctx context.Context, race Race) (*referee.Log, error) {
	log, err := s.Log(ctx, race)
	if err == nil && log == nil {
		err = errExpired
	}
	return log, err
}

// Keep keeps a race's moves for good, for the sake of a challenge's link.
func (s *Service) Keep(ctx context.Context, race Race) error {
	return retention.Hold(ctx, s.store, race.Spec.ID, "challenge")
}

// Review returns a race's stored review, or works it out and stores it. That can take
// minutes, so callers share it through a [shared.Cache].
func (s *Service) Review(ctx context.Context, race Race) ([]review.Run, error) {
	log, err := s.RequireLog(ctx, race)
	if err != nil {
		return nil, err
	}
	reviews, version, err := s.reviews.Get(ctx, race.Spec.ID)
	outdated := slices.ContainsFunc(reviews, func(r review.Run) bool { return r.Continuation == nil })
	if !outdated && !errors.Is(err, store.ErrNotFound) {
		return reviews, err
	}
	ctx = solverqueue.WithCaller(ctx, solverqueue.Caller{Name: race.Spec.ID, Background: true})
	reviews, err = review.Race(ctx, race.Result, log, s.solver.Solve)
	mistakes := 0
	for _, r := range reviews {
		mistakes += len(r.Mistakes)
	}
	if err == nil && mistakes <= maxStoredMistakes {
		_, _ = s.reviews.Put(ctx, race.Spec.ID, reviews, version) // failing that, the next request works it out again
	}
	return reviews, err
}
