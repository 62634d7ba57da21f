package compat

import (
	"encoding/json"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/moderation/actions"
	"github.com/impatience-race/impatience/internal/server/certs"
	"github.com/impatience-race/impatience/internal/stats"
	"github.com/impatience-race/impatience/internal/stats/leaderboard"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/store/storetest"
	"github.com/impatience-race/impatience/match"
)

// These tests compare the fixtures with the types that the product stores, which
// finds what no answer shows: a field that only the server reads, and a table or a
// field that has been added since.

const advice = "See \"Changing what is stored\" in docs/contributors/stored-data.md."

// unrecorded are the stored fields that the latest fixtures lack, each with its reason.
// A type stands for all its fields.
var unrecorded = []string{
	"match.Step.Unproved", // it takes a search that runs out, which no known deal is sure to cause
}

// unrecordedKinds are the same for whole kinds. One belongs here from when it is added until the next release.
var unrecordedKinds = []string{}

// entry is the data of a log's entry, for which the referee exports no type.
type entry struct {
	match.Step
	At time.Time `json:"at,omitzero"`
}

// storedTypes returns the type of the values of each kind, or nil for a kind
// with none. It stops the node, to find for itself the tables that its services hold.
func storedTypes(s *site) map[string]reflect.Type {
	s.stop()
	types := map[string]reflect.Type{
		"log":                            reflect.TypeFor[entry](),
		recordKind(keys.Import.Prefix):   reflect.TypeFor[string](),
		rankingKind(keys.History.Prefix): reflect.TypeFor[stats.Outcome](),
		rankingKind(keys.Actions.Prefix): reflect.TypeFor[actions.Entry](),
	}
	for _, name := range []string{
		keys.Holds, keys.Nodes, keys.PublicRooms, keys.Blockers, keys.OpenCups, keys.PublicCups, keys.PlayerCups,
		keys.AllPlayers, keys.RestrictedPlayers, keys.ReportedPlayers,
		keys.DueRaces, keys.DuePlayers, keys.DueAmendments, keys.DueCups, keys.DueEvidence,
	} {
		types[rankingKind(name)] = nil
	}
	for _, board := range []leaderboard.Kind{
		leaderboard.Rating, leaderboard.Victories, leaderboard.Fastest, leaderboard.Daily, leaderboard.Deal, leaderboard.Challenge,
	} {
		types["ranking board "+string(board)] = reflect.TypeFor[leaderboard.Mark]()
	}
	for _, services := range []any{s.node, certs.NewStorage(s.store)} {
		findTables(reflect.ValueOf(services), types, map[reflect.Type]bool{})
	}
	return types
}

func typesOfNewSite(t *testing.T) map[string]reflect.Type {
	t.Helper()
	return storedTypes(serve(t, openEmbedded(t, t.TempDir()), time.Time{}))
}

// findTables notes the type of each store.Table in a service, and in the services that it holds.
func findTables(v reflect.Value, types map[string]reflect.Type, seen map[reflect.Type]bool) {
	v = reflect.Indirect(v)
	if v.Kind() != reflect.Struct || !strings.Contains(v.Type().PkgPath(), "impatience") {
		return
	}
	if get, found := v.Type().MethodByName("Get"); found && strings.HasPrefix(v.Type().String(), "store.Table[") {
		types[recordKind(v.FieldByName("Format").FieldByName("Prefix").String())] = get.Type.Out(0)
	} else if !seen[v.Type()] {
		seen[v.Type()] = true
		for _, field := range v.Fields() {
			findTables(field, types, seen)
		}
	}
}

func recordKind(key string) string {
	prefix, _, _ := strings.Cut(key, "/")
	return "record " + prefix
}

func rankingKind(name string) string {
	parts := strings.Split(name, "/")
	switch parts[0] {
	case "board":
		return "ranking board " + parts[2]
	case "due", "cups":
		return "ranking " + strings.Join(parts[:min(len(parts), 2)], " ")
	default:
		return "ranking " + parts[0]
	}
}

// values is stored data by kind.
type values map[string][]string

func (v values) add(kind string, data []byte) { v[kind] = append(v[kind], string(data)) }

// census returns the values in a store.
func census(t *testing.T, st store.Dumper) values {
	t.Helper()
	v := values{}
	for _, item := range storetest.Dump(t, st, store.Everything()) {
		switch {
		case item.Record != nil:
			v.add(recordKind(item.Name), item.Record.Value)
		case item.Log != nil:
			for _, e := range item.Log.Entries {
				v.add("log", e.Data)
			}
		case !item.Member.Removed:
			v.add(rankingKind(item.Name), item.Member.Data)
		}
	}
	return v
}

// writesNoOtherKind checks that playing on has stored only kinds that the fixtures are checked for.
func (s *site) writesNoOtherKind() {
	known := storedTypes(s)
	for kind := range census(s.t, s.store) {
		if _, ok := known[kind]; !ok {
			s.t.Errorf("%q is new, and belongs in storedTypes. %s", kind, advice)
		}
	}
}

func TestEveryKindAndFieldIsStillReadAndTheLatestFixturesHoldThemAll(t *testing.T) {
	types := typesOfNewSite(t)
	eachRelease(t, func(t *testing.T, f fixtures) {
		// Redis keeps even the shortest-lived keys of a date to come.
		stored, set := census(t, f.redis(t)), fieldsSet{}
		for kind, samples := range f.samples(t) {
			stored[kind] = append(stored[kind], samples...)
		}
		for kind, all := range stored {
			if _, known := types[kind]; !known {
				t.Errorf("the product no longer stores %q. %s", kind, advice)
			}
			for _, data := range all {
				set.read(t, types[kind], data)
			}
		}
		if f != latest() {
			return
		}
		for kind := range types {
			if stored[kind] == nil && !slices.Contains(unrecordedKinds, kind) {
				t.Errorf("no fixture holds %q. %s", kind, advice)
			}
		}
		for _, field := range slices.Sorted(maps.Keys(set)) {
			typ := field[:strings.LastIndex(field, ".")]
			if !set[field] && !slices.Contains(unrecorded, field) && !slices.Contains(unrecorded, typ) {
				t.Errorf("no fixture sets %s. %s", field, advice)
			}
		}
	})
}

// fieldsSet says, of each field of the structs seen so far, whether any had it set.
type fieldsSet map[string]bool

// read notes the fields of a stored value, all of which its type must keep.
func (set fieldsSet) read(t *testing.T, typ reflect.Type, data string) {
	t.Helper()
	if typ == nil {
		return
	}
	stored, err := store.Decode[json.RawMessage](store.Format{Version: math.MaxInt}, []byte(data))
	check(t, err)
	value := reflect.New(typ)
	check(t, json.Unmarshal(stored, value.Interface()))
	if d := differ(recast[any](t, value.Interface()), recast[any](t, stored)); d != "" {
		t.Fatalf("once a %v is read and written again, %s. %s", typ, d, advice)
	}
	set.note(t, value)
}

// beyond returns the fields that are set here, and not in other.
func (set fieldsSet) beyond(other fieldsSet) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(set)), func(field string) bool { return !set[field] || other[field] })
}

func (set fieldsSet) note(t *testing.T, v reflect.Value) {
	t.Helper()
	switch v.Kind() {
	case reflect.Pointer:
		set.note(t, v.Elem())
	case reflect.Slice, reflect.Map:
		for _, element := range v.Seq2() {
			set.note(t, element)
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if !field.IsExported() && !field.Anonymous {
				continue
			}
			name := v.Type().String() + "." + field.Name
			if tag, _, _ := strings.Cut(field.Tag.Get("json"), ","); tag == "" && !field.Anonymous {
				t.Fatalf("%s is stored under its Go name: give it a tag", name)
			}
			empty := value.IsZero() || (value.Kind() == reflect.Slice || value.Kind() == reflect.Map) && value.Len() == 0
			set[name] = set[name] || !empty
			set.note(t, value)
		}
	}
}
