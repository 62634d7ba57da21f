package store_test

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/impatience-race/impatience/internal/store"
)

// team is a value as an older release knows it.
type team struct {
	Name    string           `json:"name,omitzero"`
	Captain *member          `json:"captain,omitzero"`
	Members []member         `json:"members,omitzero"`
	Scores  []score          `json:"scores,omitzero"`
	ByGame  map[string]score `json:"byGame,omitzero"`
}

type member struct {
	ID   string `json:"id"`
	Name string `json:"name,omitzero"`
}

type score struct {
	Value int `json:"value"`
}

func stored(value string) []byte { return []byte(`{"format":1,"value":` + value + `}`) }

func TestRewriteKeepsUnknownFieldsWithTheirObjects(t *testing.T) {
	for name, c := range map[string]struct {
		old    string
		change func(*team)
		want   string
	}{
		"at the top, with every digit": {
			`{"name":"a","new":{"big":9007199254740993}}`, func(v *team) { v.Name = "b" },
			`{"name":"b","new":{"big":9007199254740993}}`,
		},
		"without bringing back a field that was cleared": {
			`{"name":"a","new":1}`, func(v *team) { v.Name = "" }, `{"new":1}`,
		},
		"in an object that changes": {
			`{"captain":{"id":"1","new":1}}`, func(v *team) { v.Captain.Name = "Ann" }, `{"captain":{"id":"1","name":"Ann","new":1}}`,
		},
		"but not in its successor": {
			`{"captain":{"id":"1","new":1}}`, func(v *team) { v.Captain = &member{ID: "2"} }, `{"captain":{"id":"2"}}`,
		},
		"in elements that move, by id": {
			`{"members":[{"id":"1","new":1},{"id":"2","new":2}]}`, func(v *team) { v.Members = []member{{ID: "2", Name: "Bo"}, {ID: "3"}} },
			`{"members":[{"id":"2","name":"Bo","new":2},{"id":"3"}]}`,
		},
		"in elements that move, by content": {
			`{"scores":[{"value":1,"new":1},{"value":2,"new":2}]}`, func(v *team) { v.Scores = []score{{2}, {3}} },
			`{"scores":[{"new":2,"value":2},{"value":3}]}`,
		},
		"in equal elements, in order": {
			`{"scores":[{"value":1,"new":1},{"value":1,"new":2}]}`, func(*team) {},
			`{"scores":[{"new":1,"value":1},{"new":2,"value":1}]}`,
		},
		"in a map's entries that stay": {
			`{"byGame":{"a":{"value":1,"new":1},"b":{"value":2,"new":2}}}`, func(v *team) { delete(v.ByGame, "a") },
			`{"byGame":{"b":{"new":2,"value":2}}}`,
		},
	} {
		v, err := store.Decode[team](first, stored(c.old))
		is(t, err, nil)
		c.change(&v)
		if got, err := store.Rewrite(first, stored(c.old), v); err != nil || !bytes.Equal(got, stored(c.want)) {
			t.Errorf("%s:\n got %s, %v\nwant %s", name, got, err, stored(c.want))
		}
	}
}

// newerMember and newerTeam are the same kinds, a release later.
type (
	newerMember struct {
		member
		Handicap int `json:"handicap,omitzero"`
	}
	newerTeam struct {
		Members []newerMember `json:"members,omitzero"`
		Motto   string        `json:"motto,omitzero"`
	}
)

func TestAnOlderNodesUpdatesLoseNothingOfANewerOnes(t *testing.T) {
	records := newTable(t).Records
	clone := func(v *team) *team { return &team{Members: slices.Clone(v.Members)} }
	older := store.Table[team]{Records: records, Format: first, Cache: store.NewCache(clone)}
	newer := store.Table[newerTeam]{Records: records, Format: first}
	rapid.Check(t, func(t *rapid.T) {
		id, want := rand.Text(), newerTeam{Motto: "Play on"}
		for i := range 5 {
			want.Members = append(want.Members, newerMember{member{ID: strconv.Itoa(i)}, i})
		}
		_, err := newer.Put(t.Context(), id, want, 0)
		for range 2 {
			kept := rapid.Permutation(want.Members).Draw(t, "order")
			want.Members = kept[:rapid.IntRange(1, len(kept)).Draw(t, "kept")]
			want.Members[0].Name = rapid.String().Draw(t, "name")
			_, _, failed := older.Update(t.Context(), id, func(v *team, _ bool) error {
				v.Members = nil
				for _, m := range want.Members {
					v.Members = append(v.Members, m.member)
				}
				return nil
			})
			err = errors.Join(err, failed)
		}
		if got, _, failed := newer.Get(t.Context(), id); errors.Join(err, failed) != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v (%v, %v), want %+v", got, err, failed, want)
		}
	})
}

func TestEachFormatHasItsOwnVersion(t *testing.T) {
	records := newTable(t).Records
	table := func(prefix string, version int) store.Table[int] {
		return store.Table[int]{Records: records, Format: store.Format{Prefix: prefix, Version: version}}
	}
	_, err := table("raised/", 2).Put(t.Context(), "new", 2, 0)
	is(t, err, nil)
	_, err = table("raised/", 1).Put(t.Context(), "old", 1, 0)
	is(t, err, nil)
	_, err = records.Put(t.Context(), "raised/damaged", []byte("{"), 0, 0)
	is(t, err, nil)

	ids := []string{"old", "new", "damaged", "missing"}
	for version, want := range map[int]string{1: "map[old:1] [new damaged]", 2: "map[new:2 old:1] [damaged]"} {
		var skipped []string
		got, err := table("raised/", version).GetReadable(t.Context(), ids, func(id string, _ error) { skipped = append(skipped, id) })
		if text := fmt.Sprint(got, skipped); err != nil || text != want {
			t.Errorf("version %d reads %s, %v; want %s", version, text, err, want)
		}
	}
	_, err = table("raised/", 1).GetMany(t.Context(), ids[:2])
	is(t, err, store.ErrNewerFormat)
	_, _, err = table("raised/", 1).Update(t.Context(), "new", func(*int, bool) error { return nil })
	is(t, err, store.ErrNewerFormat)
}
