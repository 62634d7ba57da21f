package referee

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/impatience-race/impatience/internal/match"
	"github.com/impatience-race/impatience/internal/store"
)

// errOutOfStep reports an entry that does not follow from what a fold holds:
// either some are missing, or a failover has rewritten the log.
var errOutOfStep = errors.New("entry does not follow the fold")

// fold is a race built from the entries of its log. Lanes are independent, so it
// can take a racer's own entry before others' that precede it in the log.
type fold struct {
	race *match.Race
	// sums holds the log's running hash at each offset taken. Offset -1 stands
	// for the empty log.
	sums     map[int]uint64
	next     int // every offset below this has been taken
	length   int // one past the highest offset taken
	closed   bool
	closesAt time.Time
}

func newFold(spec match.Spec) (*fold, error) {
	race, err := match.New(spec)
	return &fold{race: race, sums: map[int]uint64{-1: 0}}, err
}

// readFold folds a race's whole log afresh.
func (r *Referee) readFold(ctx context.Context, spec match.Spec) (*fold, error) {
	page, err := r.store.ReadLog(ctx, spec.ID, 0)
	if err != nil {
		return nil, err
	}
	f, err := newFold(spec)
	if err != nil {
		return nil, err
	}
	if err := f.takePage(page, 0); err != nil {
		return nil, err
	}
	return f, nil
}

// take folds in an entry unless it has already.
func (f *fold) take(e *store.Entry) error {
	if sum, taken := f.sums[e.Offset]; taken {
		if sum != e.Sum {
			return errOutOfStep
		}
		return nil
	}
	if prev, taken := f.sums[e.Offset-1]; taken && prev != e.PrevSum {
		return errOutOfStep
	}
	if run := f.race.Run(e.Lane); run == nil || e.Seq != run.Seq()+1 {
		return errOutOfStep
	}
	step, err := decodeLogged(e.Data)
	if err != nil {
		return fmt.Errorf("log entry %d: %w", e.Offset, err)
	}
	f.race.Apply(e.Lane, match.Entry{Step: step.Step, At: cmp.Or(step.At, e.At), Offset: e.Offset})
	f.sums[e.Offset] = e.Sum
	f.length = max(f.length, e.Offset+1)
	for ; f.next < f.length; f.next++ {
		if _, taken := f.sums[f.next]; !taken {
			break
		}
	}
	return nil
}

// takePage folds in the rest of the log. known is the fold's length from before
// the page was read, which the log cannot honestly be shorter than.
func (f *fold) takePage(page store.Page, known int) error {
	for i := range page.Entries {
		if err := f.take(&page.Entries[i]); err != nil {
			return err
		}
	}
	if page.Length < known || f.sums[page.Length-1] != page.Sum {
		return errOutOfStep
	}
	f.closed, f.closesAt = page.Closed, page.ClosesAt
	return nil
}
