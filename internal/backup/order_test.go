package backup

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/redistest"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/testbed"
)

// busy is a store in which something happens before each part of a dump.
type busy struct {
	store.Portable
	before func(part int)
}

func (s busy) Dump(ctx context.Context, parts []store.Part, emit func(store.Item) error) error {
	for i := range parts {
		s.before(i)
		if err := s.Portable.Dump(ctx, parts[i:i+1], emit); err != nil {
			return err
		}
	}
	return nil
}

// One export of Redis sees a race for each moment at which one could begin and
// each at which it could end, making the writes that the referee does.
func TestARaceThatChangesDuringAnExportIsLeftWholeOrDue(t *testing.T) {
	t.Parallel()
	ctx, from := t.Context(), testbed.Redis(t, redistest.Start(t).URL()).(store.Portable)
	write := func(key, value string) store.Version {
		_, version, err := store.Table[string]{Records: from}.Update(ctx, key, func(v *string, _ bool) error { *v = value; return nil })
		must(t, err)
		return version
	}
	name := func(begins, ends int) string { return fmt.Sprint(begins, "-", ends) }
	never := len(readingOrder)
	text := exported(t, busy{from, func(now int) {
		for ends := now; ends <= never; ends++ {
			id := name(now, ends)
			write(racePrefix+id, "running")
			write("career/"+id, "before")
			must(t, from.SetRank(ctx, dueRanking, store.Ranked{Member: id}, 0))
			must(t, from.CreateLog(ctx, id, from.Now().Add(time.Hour), time.Time{}))
		}
		for begins := range now + 1 {
			id := name(begins, now)
			must(t, from.CloseLog(ctx, id))
			must(t, from.SetRank(ctx, "board", store.Ranked{Member: id}, write("career/"+id, "counted")))
			write(racePrefix+id, "settled")
			must(t, from.RemoveRank(ctx, dueRanking, id, 0))
		}
	}})
	into := embedded(t)
	must(t, restore(t, text, into))

	read := func(key string) (string, store.Version) {
		value, version, err := store.Table[string]{Records: into}.Get(ctx, key)
		if !errors.Is(err, store.ErrNotFound) {
			must(t, err)
		}
		return value, version
	}
	ranked := func(ranking, id string) bool {
		found, err := into.Ranks(ctx, ranking, []string{id})
		must(t, err)
		return len(found) > 0
	}
	for begins := range never {
		for ends := begins; ends <= never; ends++ {
			id := name(begins, ends)
			race, _ := read(racePrefix + id)
			career, version := read("career/" + id)
			log, err := into.ReadLog(ctx, id, 0)
			must(t, err)
			whole := race == "settled" && career == "counted" && ranked("board", id) && log.Closed
			due := race == "running" && ranked(dueRanking, id)
			promised := begins == 0 || ends == never && race != ""
			if !whole && !due && (promised || race == "settled") {
				t.Errorf("race %s is %q, and neither whole nor due", id, race)
			}
			if ranked("board", id) {
				must(t, into.RemoveRank(ctx, "board", id, version))
			}
			if ranked("board", id) {
				t.Errorf("after race %s the board outranks the career", id)
			}
		}
	}
}
