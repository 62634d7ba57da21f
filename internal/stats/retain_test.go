package stats_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/stats"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/match"
)

// failing is a store that takes only so many more changes to records and rankings.
type failing struct {
	store.Store
	writes atomic.Int64
}

var errAway = errors.New("the store is away")

func (f *failing) Put(ctx context.Context, key string, value []byte, expect store.Version, ttl time.Duration) (store.Version, error) {
	if f.writes.Add(-1) < 0 {
		return 0, errAway
	}
	return f.Store.Put(ctx, key, value, expect, ttl)
}

func (f *failing) SetRank(ctx context.Context, ranking string, r store.Ranked, v store.Version) error {
	if f.writes.Add(-1) < 0 {
		return errAway
	}
	return f.Store.SetRank(ctx, ranking, r, v)
}

func (f *failing) RemoveRank(ctx context.Context, ranking, member string, v store.Version) error {
	if f.writes.Add(-1) < 0 {
		return errAway
	}
	return f.Store.RemoveRank(ctx, ranking, member, v)
}

// holds counts the reasons for which a race's moves are kept.
func (l *league) holds(raceID string) int {
	_, size, err := l.store.Range(l.t.Context(), keys.Holds+raceID, 0, 1)
	l.check(err)
	return size
}

func TestABeatenBestIsLetGoWhereverSettlingFails(t *testing.T) {
	inLeague(t, func(l *league) {
		flaky := &failing{Store: l.store}
		best := l.race(monday, run{"Ann", 100})
		for writes, err := 0, errAway; err != nil; writes++ {
			better := l.result(monday.Add(time.Duration(writes+1)*time.Hour), run{"Ann", 99 - writes})
			flaky.writes.Store(int64(writes))
			err = stats.NewService(flaky, l.players, l.boards, quiet).Record(l.t.Context(), better)

			l.check(l.Record(l.t.Context(), better))
			l.equal("holds on the old best and the new", []int{l.holds(best.Spec.ID), l.holds(better.Spec.ID)}, []int{0, 1})
			best = better
		}
	})
}

func TestTheBestThatFollowedARemovedOneIsLetGoInItsTurn(t *testing.T) {
	inLeague(t, func(l *league) {
		remove := func(r match.Result) error {
			r = stats.Without(r, r.Spec.PlayerIDs())
			r.Revision++
			return l.amend(r)
		}
		for name, end := range map[string]func(match.Result) error{
			"Removed": remove,
			"Banned":  func(r match.Result) error { return l.Ban(l.t.Context(), r.Standings[0].ID, true) },
			"Deleted": func(r match.Result) error { return l.Delete(l.t.Context(), r.Standings[0].ID) },
		} {
			honest := l.race(monday, run{name, 100})
			l.check(remove(l.race(monday.Add(time.Hour), run{name, 20})))
			l.equal(name+": holds on the best that is left", l.holds(honest.Spec.ID), 1)

			l.check(end(honest))
			l.equal(name+": holds once no board links to it", l.holds(honest.Spec.ID), 0)
		}
	})
}
