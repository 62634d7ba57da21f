package cup

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/impatience-race/impatience/internal/cup/rules"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/retention"
	"github.com/impatience-race/impatience/match"
)

const (
	// cachedTables is how many cups' tables a node keeps. The largest takes about 4 MB.
	cachedTables = 32
	// minCachedCells keeps small tables, which are quick to read, from pushing out large ones.
	minCachedCells = 100
)

func runsID(cupID string, n int) string { return cupID + "/" + strconv.Itoa(n) }

// holder is the name under which a cup keeps its races' replays.
func holder(cupID string) string { return "cup/" + cupID }

// Record counts a race in its cup, if it has one, or counts it again after a moderator has
// changed its result. It is idempotent.
func (s *Service) Record(ctx context.Context, result match.Result) error {
	spec := result.Spec
	if !spec.CountsForCup() {
		return nil
	}
	n := spec.Cup.Round
	c, err := s.load(ctx, spec.Cup.ID)
	if errors.Is(err, errNoCup) || err == nil && !c.Accepts(n, spec) {
		return nil
	}
	if err != nil {
		return err
	}
	if err := retention.Hold(ctx, s.store, spec.ID, holder(c.ID)); err != nil {
		return err
	}
	runs, version, err := s.storeRuns(ctx, c.Cup, n, result)
	if err != nil {
		return err
	}
	c, err = s.update(ctx, c.ID, func(c *rules.Cup, _ time.Time) error {
		if !c.Accepts(n, spec) {
			return store.ErrUnchanged
		}
		c.NoteRuns(n, spec.ID, runs, int64(version), result.EndedAt)
		return nil
	})
	if err == nil && (c.Settings.Pace == rules.Live || c.Over()) {
		_, err = s.attend(ctx, c.ID)
	}
	return err
}

// storeRuns puts a race's runs among those of round n. It reads the result again within the
// compare-and-set, and always writes, so that an earlier form of the result cannot land last.
func (s *Service) storeRuns(ctx context.Context, c *rules.Cup, n int, result match.Result) (runs []rules.Run, _ store.Version, _ error) {
	id := runsID(c.ID, n)
	done, err := s.turns.take(ctx, id)
	if err != nil {
		return nil, 0, err
	}
	defer done()
	_, version, err := s.runs.Update(ctx, id, func(round *[]rules.Run, _ bool) error {
		latest, err := s.config.Results(ctx, []string{result.Spec.ID})
		if len(latest) > 0 {
			result = latest[0]
		}
		runs = c.RunsOf(result)
		*round = rules.Merge(*round, runs)
		return err
	})
	return runs, version, err
}

// counted is a cup's table, and what it was counted from. It is shared and never changed.
type counted struct {
	rules.Table
	version      store.Version // of the cup; zero if it was not yet stored
	runs         [][]rules.Run
	runsVersions []int64
}

// count returns a cup's table. It reads only the rounds that have changed since this node last counted it.
func (s *Service) count(ctx context.Context, c stored) (*counted, error) {
	old, _ := s.counted.Get(c.ID)
	if old != nil && c.version != 0 && old.version == c.version {
		return old, nil
	}
	fresh := &counted{version: c.version, runs: make([][]rules.Run, len(c.Rounds)), runsVersions: make([]int64, len(c.Rounds))}
	var changed []string
	for i, round := range c.Rounds {
		fresh.runsVersions[i] = round.RunsVersion
		switch {
		case old != nil && i < len(old.runs) && old.runsVersions[i] == round.RunsVersion:
			fresh.runs[i] = old.runs[i]
		case round.RunsVersion != 0:
			changed = append(changed, runsID(c.ID, i+1))
		}
	}
	if len(changed) > 0 {
		read, err := s.runs.GetMany(ctx, changed)
		if err != nil {
			return fresh, err
		}
		for i := range c.Rounds {
			if runs, found := read[runsID(c.ID, i+1)]; found {
				fresh.runs[i] = runs
			}
		}
	}
	fresh.Table = c.Count(fresh.runs)
	if len(c.Entries)*len(c.Rounds) >= minCachedCells {
		s.counted.Add(c.ID, fresh)
	}
	return fresh, nil
}
