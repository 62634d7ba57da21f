package replay

import (
	"context"
	"time"

	"github.com/impatience-race/impatience/internal/telemetry"
	"github.com/impatience-race/impatience/match"
)

const resultTimeout = 5 * time.Second

// sharedResult is namedResult for simultaneous callers, such as everyone in a room whose
// race has just ended. The answer is never from before the call.
func (s *Service) sharedResult(ctx context.Context, raceID string) (match.Result, error) {
	// A reading that was already under way may be stale, but any after it is not.
	for waited := false; ; waited = true {
		began := false
		done := s.results.DoChan(raceID, func() (any, error) {
			began = true
			ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), resultTimeout)
			defer cancel()
			var result match.Result
			err := telemetry.Recover(func() (err error) {
				result, err = s.namedResult(ctx, raceID)
				return err
			})
			return result, err
		})
		select {
		case answer := <-done:
			if began || waited {
				return answer.Val.(match.Result), answer.Err
			}
		case <-ctx.Done():
			return match.Result{}, ctx.Err()
		}
	}
}

// namedResult returns a race's result under its players' present names.
func (s *Service) namedResult(ctx context.Context, raceID string) (match.Result, error) {
	result, err := s.referee.Result(ctx, raceID)
	if err != nil {
		return match.Result{}, err
	}
	ids := result.Spec.PlayerIDs()
	if result.Spec.Mode == match.ModeGhost {
		ids = append(ids, result.Spec.Ghost.ID)
	}
	name, err := s.players.Names(ctx, ids)
	if err != nil {
		return match.Result{}, err
	}
	return result.Named(name), nil
}
