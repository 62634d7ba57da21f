// Package retention decides how long a race's moves are kept: for a fixed
// period, or for as long as anything holds on to them.
package retention

import (
	"context"
	"errors"
	"time"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
)

// Period is how long moves are kept once nothing holds them.
const Period = 30 * 24 * time.Hour

func holders(raceID string) string { return keys.Holds + raceID }

// Hold keeps a race's moves until the same holder releases them.
func Hold(ctx context.Context, s store.Store, raceID, holder string) error {
	if err := s.SetRank(ctx, holders(raceID), store.Ranked{Member: holder}, 0); err != nil {
		return err
	}
	return expire(ctx, s, raceID, time.Time{})
}

// Release gives up a hold.
func Release(ctx context.Context, s store.Store, raceID, holder string) error {
	if err := s.RemoveRank(ctx, holders(raceID), holder, 0); err != nil {
		return err
	}
	return Renew(ctx, s, raceID)
}

// Renew starts the period afresh for moves that nothing holds. It looks for holds
// before setting the expiry, so that a failure half way leaves held moves kept,
// and again after, so that it cannot undo one made meanwhile.
func Renew(ctx context.Context, s store.Store, raceID string) error {
	if _, held, err := s.Range(ctx, holders(raceID), 0, 1); err != nil || held > 0 {
		return err
	}
	if err := expire(ctx, s, raceID, s.Now().Add(Period)); err != nil {
		return err
	}
	_, held, err := s.Range(ctx, holders(raceID), 0, 1)
	if err != nil || held == 0 {
		return err
	}
	return expire(ctx, s, raceID, time.Time{})
}

func expire(ctx context.Context, s store.Store, raceID string, at time.Time) error {
	if err := s.ExpireLog(ctx, raceID, at); !errors.Is(err, store.ErrNotFound) {
		return err
	}
	return nil
}
