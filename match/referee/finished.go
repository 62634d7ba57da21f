package referee

import (
	"context"

	"github.com/google/uuid"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/match"
)

var (
	errNoRace  = refusal.New(refusal.NotFound, "There is no such race.")
	errNotOver = refusal.New(refusal.WrongPhase, "That race is not over yet.")
)

// Result returns a finished race's result, with no person's name in it.
func (r *Referee) Result(ctx context.Context, id string) (match.Result, error) {
	return r.Amend(ctx, id, func(*match.Result) error { return store.ErrUnchanged })
}

// Amend changes a finished race's result, which only an operator does.
func (r *Referee) Amend(ctx context.Context, id string, change func(*match.Result) error) (match.Result, error) {
	if uuid.Validate(id) != nil {
		return match.Result{}, errNoRace
	}
	rec, _, err := r.races.Update(ctx, id, func(rec *record, exists bool) error {
		switch {
		case !exists:
			return errNoRace
		case rec.Result == nil:
			return errNotOver
		}
		return change(rec.Result)
	})
	if err != nil {
		return match.Result{}, err
	}
	return *rec.Result, nil
}
