package backup

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/store/retention"
	"github.com/impatience-race/impatience/internal/store/testbed"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

// busy is a store in which something happens before each part of a dump.
type busy struct {
	store.Portable
	before func(part, parts int)
}

func (s busy) Dump(ctx context.Context, parts []store.Part, emit func(int, store.Item) error) error {
	for i := range parts {
		s.before(i, len(parts))
		if err := s.Portable.Dump(ctx, parts[i:i+1], func(_ int, item store.Item) error { return emit(i, item) }); err != nil {
			return err
		}
	}
	return nil
}

// stage is as much of a race's record as a backup looks at.
type stage struct {
	Result  *struct{} `json:"result,omitzero"`
	Settled bool      `json:"settled,omitzero"`
}

// One export of Redis sees a race for each moment at which one could begin and
// each at which it could end, making the writes that a node does. Each has one
// new player, whose id is the race's.
func TestARaceThatChangesDuringAnExportIsWholeAbsentOrDue(t *testing.T) {
	t.Parallel()
	ctx, from := t.Context(), testbed.Redis(t, redistest.Start(t).URL()).(store.Portable)
	write := func(key string, value stage) store.Version {
		_, version, err := store.Table[stage]{Records: from, Format: store.Format{Version: 1}}.Update(ctx, key, func(v *stage, _ bool) error { *v = value; return nil })
		must(t, err)
		return version
	}
	name := func(begins, ends int) string { return fmt.Sprint(begins, "-", ends) }
	var ids []string
	text := exported(t, busy{from, func(now, never int) {
		for ends := now; ends <= never; ends++ {
			id := name(now, ends)
			ids = append(ids, id)
			write(keys.Player.Prefix+id, stage{})
			write(keys.Race.Prefix+id, stage{})
			must(t, from.SetRank(ctx, keys.DueRaces, store.Ranked{Member: id}, 0))
			must(t, from.CreateLog(ctx, id, from.Now().Add(time.Hour), time.Time{}))
		}
		for begins := range now + 1 {
			id, over := name(begins, now), stage{Result: &struct{}{}}
			must(t, from.CloseLog(ctx, id))
			write(keys.Race.Prefix+id, over)
			must(t, from.SetRank(ctx, keys.History.Prefix+id, store.Ranked{Member: id}, 0))
			must(t, from.SetRank(ctx, "board", store.Ranked{Member: id}, write("career/"+id, over)))
			write(keys.Room.Prefix+id, over)
			write(keys.Race.Prefix+id, stage{over.Result, true})
			must(t, from.RemoveRank(ctx, keys.DueRaces, id, 0))
		}
	}})
	into := embedded(t)
	must(t, restore(t, text, into))

	read := func(key string) (stage, store.Version) {
		value, version, err := store.Table[stage]{Records: into, Format: store.Format{Version: 1}}.Get(ctx, key)
		if !errors.Is(err, store.ErrNotFound) {
			must(t, err)
		}
		return value, version
	}
	exists := func(key string) bool { _, version := read(key); return version > 0 }
	ranked := func(ranking, id string) bool {
		found, err := into.Ranks(ctx, ranking, []string{id})
		must(t, err)
		return len(found) > 0
	}
	outcomes := map[string]int{}
	for _, id := range ids {
		race, _ := read(keys.Race.Prefix + id)
		log, err := into.ReadLog(ctx, id, 0)
		logged, raced := err == nil, exists(keys.Race.Prefix+id) && exists(keys.Player.Prefix+id)
		history, career, board, room := ranked(keys.History.Prefix+id, id), exists("career/"+id), ranked("board", id), exists(keys.Room.Prefix+id)
		untouched, due := !history && !career && !board && !room, raced && !race.Settled && ranked(keys.DueRaces, id)
		switch {
		case raced && race.Settled && log.Closed && history && career && board && room:
			outcomes["whole"]++
		case !exists(keys.Race.Prefix+id) && !logged && untouched:
			outcomes["absent"]++
		case due && race.Result == nil && logged && untouched:
			outcomes["under way"]++
		case due && race.Result != nil && log.Closed && (history || !career):
			outcomes["to be settled"]++
		default:
			t.Errorf("race %s is %+v: raced %t, logged %t, due %t, history %t, career %t, board %t, room %t",
				id, race, raced, logged, due, history, career, board, room)
		}
		if _, version := read("career/" + id); board {
			must(t, into.RemoveRank(ctx, "board", id, version))
			if ranked("board", id) {
				t.Errorf("after race %s the board outranks the career", id)
			}
		}
	}
	if len(outcomes) != 4 {
		t.Errorf("some outcome went untested: %v", outcomes)
	}
}

func TestMovesThatABackupHoldsOnToDoNotExpire(t *testing.T) {
	t.Parallel()
	ctx, from := t.Context(), embedded(t)
	_, err := store.Table[stage]{Records: from, Format: store.Format{Version: 1}}.Put(ctx, keys.Race.Prefix+"best", stage{&struct{}{}, true}, 0)
	must(t, err)
	must(t, from.CreateLog(ctx, "best", from.Now(), time.Time{}))
	for released := 0; released >= 0; {
		must(t, retention.Hold(ctx, from, "best", "ann"))
		into, next := embedded(t), -1
		must(t, restore(t, exported(t, busy{from, func(now, _ int) {
			switch now {
			case released:
				must(t, retention.Release(ctx, from, "best", "ann"))
			case released + 1:
				next = now
			}
		}}), into))
		_, holds, err := into.Range(ctx, keys.Holds+"best", 0, 1)
		must(t, err)
		for _, item := range contents(t, into) {
			if item.Log != nil && item.Expires.IsZero() != (holds > 0) {
				t.Errorf("released before part %d, the log has %d holds and expires at %v", released, holds, item.Expires)
			}
		}
		released = next
	}
}
