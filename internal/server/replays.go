package server

import (
	"context"
	"net/http"

	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/replay"
	"github.com/impatience-race/impatience/internal/replay/shared"
	"github.com/impatience-race/impatience/match"
)

// encodedRaces is the long parts of answers about races, which are the same for everyone who may see them.
type encodedRaces struct {
	moves   *shared.Cache[*wire.Moves]
	reviews *shared.Cache[[]byte]
}

func newEncodedRaces() encodedRaces {
	return encodedRaces{shared.New[*wire.Moves]("replays"), shared.New[[]byte]("reviews")}
}

func (s *Server) getRace(w http.ResponseWriter, r *http.Request) error {
	race, err := s.raceOf(r, r.PathValue("id"))
	if err != nil {
		return err
	}
	if race.CheckOpen() != nil {
		beginBulk(w).write(wire.ClosedReplay(race.Result, race.ClosedUntil))
		return nil //nolint:nilerr // A closed race still shows its result.
	}
	moves, release, err := s.encoded.moves.Get(r.Context(), race.Spec.ID, race.Actions(), func(ctx context.Context) (*wire.Moves, error) {
		return s.encodeMoves(ctx, race)
	})
	if err != nil {
		return err
	}
	defer release()
	beginBulk(w).write(wire.Replay(race.Result, race.OwnCup, moves)...)
	return nil
}

// encodeMoves returns nil for a race whose moves have expired.
func (s *Server) encodeMoves(ctx context.Context, race replay.Race) (*wire.Moves, error) {
	log, err := s.Replays.Log(ctx, race)
	if log == nil {
		return nil, err
	}
	moves := new(wire.Moves)
	for _, racer := range race.Spec.Racers {
		if err := log.UseRun(ctx, racer.ID, func(run *match.Run) { moves.Add(racer.ID, run, race.Spec.StartsAt) }); err != nil {
			return nil, err
		}
	}
	return moves, nil
}

func (s *Server) getReview(w http.ResponseWriter, r *http.Request) error {
	race, err := s.raceOf(r, r.PathValue("id"))
	if err != nil {
		return err
	}
	if err := race.CheckOpen(); err != nil {
		return err
	}
	review, release, err := s.encoded.reviews.Get(r.Context(), race.Spec.ID, race.Actions(), func(ctx context.Context) ([]byte, error) {
		runs, err := s.Replays.Review(ctx, race)
		return wire.Review(runs), err
	})
	if err != nil {
		return err
	}
	defer release()
	beginBulk(w).write(review)
	return nil
}
