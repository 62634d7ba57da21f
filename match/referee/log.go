package referee

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/match"
)

// Log is a finished race's moves, in a twentieth of the memory of its fold. Lanes are
// independent, so each run is folded only when it is wanted. It is safe for concurrent use.
type Log struct {
	opening *match.Race
	steps   []match.Step // each distinct one
	lanes   map[string][]packedEntry
	length  int
	turns   turns
}

type packedEntry struct {
	at           int64 // in Unix nanoseconds
	step, offset int32
}

// ReadLog returns a finished race's moves, or nil once they have expired.
func (r *Referee) ReadLog(ctx context.Context, result match.Result) (*Log, error) {
	opening, err := match.New(result.Spec)
	if err != nil {
		return nil, err
	}
	l := &Log{opening: opening, lanes: map[string][]packedEntry{}, turns: r.replayTurns}
	var sum uint64
	stepIndex := map[match.Step]int32{}
	err = r.readPages(ctx, r.replayTurns, result.Spec.ID, 0, func(page store.Page, _ bool) error {
		for _, e := range page.Entries {
			if e.PrevSum != sum {
				return store.Unavailable(errOutOfStep) // a failover came between two pages
			}
			sum = e.Sum
			if err := l.add(e, stepIndex); err != nil {
				return err
			}
		}
		return nil
	})
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil, nil
	case err != nil:
		return nil, fmt.Errorf("read the log of race %s: %w", result.Spec.ID, err)
	}
	return l, nil
}

func (l *Log) add(e store.Entry, stepIndex map[match.Step]int32) error {
	data, err := decodeEntry(e.Data)
	if err != nil {
		return fmt.Errorf("log entry %d: %w", e.Offset, err)
	}
	step, known := stepIndex[data.Step]
	if !known {
		step = int32(len(l.steps))
		l.steps, stepIndex[data.Step] = append(l.steps, data.Step), step
	}
	l.lanes[e.Lane] = append(l.lanes[e.Lane], packedEntry{cmp.Or(data.At, e.At).UnixNano(), step, int32(e.Offset)})
	l.length++
	return nil
}

// Run folds a racer's run. It returns nil for anyone else.
func (l *Log) Run(racerID string) *match.Run {
	race := l.opening.Clone()
	for _, e := range l.lanes[racerID] {
		race.Apply(racerID, match.Entry{Step: l.steps[e.step], At: time.Unix(0, e.at), Offset: int(e.offset)})
	}
	return race.Run(racerID)
}

// UseRun calls use, which must not block, with a racer's run. For a long log it first waits its turn.
func (l *Log) UseRun(ctx context.Context, racerID string, use func(*match.Run)) error {
	return l.turns.take(ctx, l.length > store.MaxPage, func() error {
		use(l.Run(racerID))
		return nil
	})
}
