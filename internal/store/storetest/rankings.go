package storetest

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/impatience-race/impatience/internal/store"
)

var rankingCases = map[string]func(*env){
	"unwritten ranking is empty": func(e *env) {
		e.ranked()
		e.remove("x", 0)
		e.ranked()
	},

	"ranking ascends by score then tie then member": func(e *env) {
		want := []store.Ranked{
			{Member: "z", Score: -1 << 53, Data: everyByte()},
			{Member: "y", Score: -1<<53 + 1},
			{Member: "x", Score: -1, Tie: math.MaxInt64},
			{Member: "w", Tie: 9},
			{Member: "B", Tie: 10},
			{Member: "a", Tie: 10},
			{Member: "aa", Tie: 10},
			{Member: "v", Tie: math.MaxInt64 - 1},
			{Member: "u", Tie: math.MaxInt64},
			{Member: "t", Score: 1<<53 - 1, Tie: 1},
			{Member: "s", Score: 1 << 53},
		}
		for _, r := range slices.Backward(want) {
			e.set(r, 0)
		}
		e.ranked(want...)
	},

	"older write cannot land last": func(e *env) {
		const v = math.MaxInt64 - 10 // where floating point cannot tell neighbours apart
		first, second := store.Ranked{Member: "x", Score: 1}, store.Ranked{Member: "x", Score: 2, Tie: 2, Data: []byte("two")}
		e.set(first, v)
		e.set(second, v-1)
		e.set(second, 0)
		e.remove("x", v-1)
		e.ranked(first)
		e.set(second, v)
		e.ranked(second)
		e.remove("x", v+1)
		e.set(first, v)
		e.ranked()
		e.set(first, v+1)
		e.ranked(first)
		e.remove("y", 5) // overtakes the write that it undoes
		e.set(store.Ranked{Member: "y"}, 4)
		e.ranked(first)
	},

	"ranking agrees with a sorted slice": func(e *env) {
		random := rand.New(rand.NewPCG(1, 2))
		members, versions := map[string]store.Ranked{}, map[string]store.Version{}
		for step := range 200 {
			r := store.Ranked{
				Member: fmt.Sprint("m", random.IntN(12)), Score: random.Int64N(5) - 2, Tie: random.Int64N(2), Data: fmt.Append(nil, step),
			}
			v, removal := store.Version(random.IntN(step/40+1)), random.IntN(4) == 0
			if removal {
				e.remove(r.Member, v)
			} else {
				e.set(r, v)
			}
			if v >= versions[r.Member] {
				members[r.Member], versions[r.Member] = r, v
				if removal {
					delete(members, r.Member)
				}
			}
			if step%20 == 19 {
				e.ranked(slices.SortedFunc(maps.Values(members), func(a, b store.Ranked) int {
					return cmp.Or(cmp.Compare(a.Score, b.Score), cmp.Compare(a.Tie, b.Tie), strings.Compare(a.Member, b.Member))
				})...)
			}
		}
	},

	"ranking expires whole and its name starts afresh": func(e *env) {
		x := store.Ranked{Member: "x"}
		e.set(x, 5)
		e.remove("y", 5)
		e.ok(e.a.ExpireRanking(e.Context(), e.id, e.hence(moment)))
		e.awaitEmpty()
		y := store.Ranked{Member: "y"}
		e.set(x, 1)
		e.set(y, 1)
		e.ranked(x, y)
	},

	"ranking keeps its expiry through changes": func(e *env) {
		window := 2 * moment
		Eventually(e, "the changes to beat the expiry", func() bool {
			e.id, window = e.id+"+", 2*window
			e.set(store.Ranked{Member: "x"}, 1)
			at := e.hence(window)
			e.ok(e.a.ExpireRanking(e.Context(), e.id, at))
			e.remove("x", 2)
			e.set(store.Ranked{Member: "y"}, 1)
			e.set(store.Ranked{Member: "y", Tie: 1}, 1)
			e.set(store.Ranked{Member: "x"}, 1) // older than its removal
			found, err := e.b.Ranks(e.Context(), e.id, []string{"x", "y"})
			e.ok(err)
			// A change that came too late began a successor, which never expires.
			return len(found) == 1 && found[0].Member == "y" && e.hence(window/2).Before(at)
		})
		e.awaitEmpty()
	},

	"ranking without members takes no expiry": func(e *env) {
		e.ok(e.a.ExpireRanking(e.Context(), e.id, e.hence(-time.Hour)))
		e.remove("y", 2)
		e.ok(e.a.ExpireRanking(e.Context(), e.id, e.hence(-time.Hour)))
		x := store.Ranked{Member: "x"}
		e.set(x, 0)
		e.set(store.Ranked{Member: "y"}, 1)
		e.ok(e.a.ExpireRanking(e.Context(), e.id, e.hence(time.Hour)))
		e.ranked(x)
	},
}

func (e *env) set(r store.Ranked, v store.Version) {
	e.Helper()
	e.ok(e.a.SetRank(e.Context(), e.id, r, v))
}

func (e *env) remove(member string, v store.Version) {
	e.Helper()
	e.ok(e.a.RemoveRank(e.Context(), e.id, member, v))
}

// ranked checks every kind of query against the whole ranking.
func (e *env) ranked(want ...store.Ranked) {
	e.Helper()
	n := len(want)
	all := make([]store.Placed, n)
	asked := []string{"absent"}
	for rank, r := range slices.Backward(want) {
		all[rank] = store.Placed{Ranked: r, Rank: rank}
		asked = append(asked, r.Member, r.Member)
	}
	found, err := e.b.Ranks(e.Context(), e.id, asked)
	e.ok(err)
	e.equal("Ranks", found, all)
	found, err = e.b.Ranks(e.Context(), e.id, nil)
	e.ok(err)
	e.equal("Ranks of nobody", len(found), 0)

	for _, limit := range []int{0, 2, math.MaxInt} {
		for _, from := range []int{0, n / 2, n, math.MaxInt} {
			members, size, err := e.b.Range(e.Context(), e.id, from, limit)
			e.ok(err)
			rest := all[min(from, n):]
			e.equal(fmt.Sprintf("Range(%d, %d)", from, limit), members, rest[:min(limit, len(rest))])
			e.equal("size", size, n)
		}
		for _, score := range []int64{math.MinInt64, -1 << 53, -1, 0, 1<<53 - 1, math.MaxInt64} {
			members, err := e.b.RangeUpTo(e.Context(), e.id, score, limit)
			e.ok(err)
			within := slices.DeleteFunc(slices.Clone(all), func(p store.Placed) bool { return p.Score > score })
			e.equal(fmt.Sprintf("RangeUpTo(%d, %d)", score, limit), members, within[:min(limit, len(within))])
		}
	}
}

func (e *env) awaitEmpty() {
	e.Helper()
	Eventually(e, "a ranking to expire", func() bool {
		_, size, err := e.b.Range(e.Context(), e.id, 0, 0)
		e.ok(err)
		return size == 0
	})
	e.ranked()
}
