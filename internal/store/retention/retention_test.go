package retention_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/retention"
	"github.com/impatience-race/impatience/internal/store/testbed"
)

// watched is a store that notes whether a log was ever set to expire.
type watched struct {
	store.Store
	expiring bool
}

func (w *watched) ExpireLog(ctx context.Context, id string, at time.Time) error {
	w.expiring = w.expiring || !at.IsZero()
	return w.Store.ExpireLog(ctx, id, at)
}

// A node can die after any write, so even a moment's expiry may be the last word.
func TestMovesAreNeverSetToExpireWhileAnotherHoldsThem(t *testing.T) {
	testbed.Each(t, func(t *testing.T, st store.Store) {
		ctx, s := t.Context(), &watched{Store: st}
		err := errors.Join(
			retention.Hold(ctx, s, "race", "ann"),
			retention.Hold(ctx, s, "race", "bo"),
			retention.Release(ctx, s, "race", "ann"),
		)
		if err != nil || s.expiring {
			t.Fatalf("with one hold left: expiring is %v, error %v", s.expiring, err)
		}
		if err := retention.Release(ctx, s, "race", "bo"); err != nil || !s.expiring {
			t.Fatalf("with none left: expiring is %v, error %v", s.expiring, err)
		}
	})
}
