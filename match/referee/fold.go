package referee

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/match"
)

// errOutOfStep reports an entry that does not follow from what a fold holds:
// either some are missing, or a failover has rewritten the log.
var errOutOfStep = errors.New("entry does not follow the fold")

// fold is a race built from the entries of its log. Lanes are independent, so it
// can apply a racer's own entry before others' that precede it in the log.
type fold struct {
	race *match.Race
	// checksums has a place for each offset up to the highest applied.
	checksums []checksum
	next      int // every offset below this has been applied
	closed    bool
	closesAt  time.Time
}

// checksum is the log's running hash at an offset that has been applied.
type checksum struct {
	sum     uint64
	applied bool
}

// checksumAt is for any offset. -1 stands for the empty log.
func (f *fold) checksumAt(offset int) checksum {
	if offset < 0 || offset >= len(f.checksums) {
		return checksum{applied: offset < 0}
	}
	return f.checksums[offset]
}

func newFold(spec match.Spec) (*fold, error) {
	race, err := match.New(spec)
	return &fold{race: race}, err
}

// readFold folds a race's whole log afresh.
func (r *Referee) readFold(ctx context.Context, spec match.Spec) (*fold, error) {
	f, err := newFold(spec)
	if err != nil {
		return nil, err
	}
	err = r.readPages(ctx, r.liveTurns, spec.ID, 0, func(page store.Page, last bool) error { return f.applyPage(page, last, 0) })
	return f, err
}

func (f *fold) clone() *fold {
	clone := *f
	clone.race, clone.checksums = f.race.Clone(), slices.Clone(f.checksums)
	return &clone
}

// apply folds in an entry unless it has already.
func (f *fold) apply(e *store.Entry) error {
	if own := f.checksumAt(e.Offset); own.applied {
		if own.sum != e.Sum {
			return errOutOfStep
		}
		return nil
	}
	if prev := f.checksumAt(e.Offset - 1); prev.applied && prev.sum != e.PrevSum {
		return errOutOfStep
	}
	if run := f.race.Run(e.Lane); run == nil || e.Seq != run.Seq()+1 {
		return errOutOfStep
	}
	step, err := decodeEntry(e.Data)
	if err != nil {
		return fmt.Errorf("log entry %d: %w", e.Offset, err)
	}
	f.race.Apply(e.Lane, match.Entry{Step: step.Step, At: cmp.Or(step.At, e.At), Offset: e.Offset})
	for len(f.checksums) <= e.Offset {
		f.checksums = append(f.checksums, checksum{})
	}
	f.checksums[e.Offset] = checksum{e.Sum, true}
	for f.checksumAt(f.next).applied {
		f.next++
	}
	return nil
}

// applyPage folds in a page of the log. known is the fold's length from before
// the first page was read, and a shorter log has lost entries.
func (f *fold) applyPage(page store.Page, last bool, known int) error {
	for i := range page.Entries {
		if err := f.apply(&page.Entries[i]); err != nil {
			return err
		}
	}
	if !last {
		return nil
	}
	if page.Length < known || f.checksumAt(page.Length-1).sum != page.Sum {
		return errOutOfStep
	}
	f.closed, f.closesAt = page.Closed, page.ClosesAt
	return nil
}
