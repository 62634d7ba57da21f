package player

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
)

const (
	backfillID       = "players"
	backfillWait     = 5 * time.Second // by one request
	backfillInFlight = 128
	// sharedBackfillLife is how long a backfill of Redis is trusted. Nodes of a release that
	// keeps no lists may be making players there, which they cannot in an embedded store.
	sharedBackfillLife = 24 * time.Hour
)

var errBackfilling = refusal.New(refusal.Unavailable, "The list of players is still being built. Try again in a moment.")

// Run adds the players whom earlier releases stored to the lists, when a list is first read, until ctx ends.
func (s *Service) Run(ctx context.Context) {
	for {
		select {
		case done := <-s.backfillRequests:
			done <- s.backfill(ctx)
		case <-ctx.Done():
			return
		}
	}
}

// awaitBackfill returns once the lists are complete. A backfill outlives a request that gives up on it.
func (s *Service) awaitBackfill(ctx context.Context) error {
	if _, _, err := s.backfills.Get(ctx, backfillID); !errors.Is(err, store.ErrNotFound) {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, backfillWait)
	defer cancel()
	done := make(chan error, 1)
	select {
	case s.backfillRequests <- done:
	case <-ctx.Done():
		return errBackfilling
	}
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return errBackfilling
	}
}

func (s *Service) backfill(ctx context.Context) error {
	if _, _, err := s.backfills.Get(ctx, backfillID); !errors.Is(err, store.ErrNotFound) {
		return err
	}
	if dumper, ok := s.store.(store.Dumper); ok {
		if err := s.enlistStored(ctx, dumper); err != nil {
			return err
		}
	}
	backfills := s.backfills
	if _, shared := s.store.(store.Volatile); shared {
		backfills.TTL = sharedBackfillLife
	}
	if _, err := backfills.Put(ctx, backfillID, s.store.Now(), 0); !errors.Is(err, store.ErrConflict) {
		return err
	}
	return nil // another node finished first
}

func (s *Service) enlistStored(ctx context.Context, from store.Dumper) error {
	g, ctx := errgroup.WithContext(ctx)
	g.SetLimit(backfillInFlight)
	err := from.Dump(ctx, []store.Part{{Kind: store.RecordKind, Prefix: keys.Player.Prefix}}, func(_ int, item store.Item) error {
		switch rec, err := store.Decode[record](keys.Player, item.Record.Value); {
		case err != nil:
			s.telemetry.Skipped(err)
		case rec.account().Unlisted():
			g.Go(func() error { return s.Relist(ctx, rec.ID) })
		default:
			g.Go(func() error { return s.enlist(ctx, Everyone, rec.account()) })
		}
		return nil
	})
	return errors.Join(g.Wait(), err)
}
