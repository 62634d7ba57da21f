package compat

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/moderation/actions"
	"github.com/impatience-race/impatience/internal/stats"
	"github.com/impatience-race/impatience/internal/stats/leaderboard"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/store/storetest"
	"github.com/impatience-race/impatience/match"
)

// These tests compare the fixtures of the latest release with the types that the
// product stores, which finds what no answer shows: a field that only the server
// reads, and a table or a field that has been added since.

const advice = "See \"Changing what is stored\" in docs/operators/storage.md."

// unrecorded are the stored fields that no story can count on setting, or that
// came after the fixtures and are harmless to lose. A type stands for all its fields.
var unrecorded = []string{
	"match.Step.Unproved", "leaderboard.Mark.Aided", "review.Run.Continuation", "lobby.soloRecord.Others", "roomstore.ChatLine.Key",
	"stats.Career.Sweep", "stats.Sweep.Began", "stats.Sweep.Done", "match.Standing.ClockStepped",
	"player.record.Devices", "player.record.NameHidden",
	"player.record.OffBoards", "player.record.NameForcedAt", "player.record.FormerName", "match.Result.Revision", "match.Result.Original",
	"stats.Career.Recount", "stats.Outcome.Revision", "rooms.Series.Since", "rooms.Series.Amendments", "rooms.Race.Revision",
	"match.Result.Limited", "match.Standing.Unrated", "match.Standing.Limits", "match.Limits.Novice", "match.Limits.Withheld", "match.Limits.NoVictory",
	"stats.Outcome.Gains", "stats.Career.Today", "stats.Takings.Day", "stats.Takings.From",
	"match.Format.Cup", "match.CupRound", "rooms.Room.Cup", "rooms.Cup", "rooms.CupPlan",
	"match.Racer.StartDelay", "match.Spec.FinishWindow", "match.Standing.Absent",
	"rooms.Room.OwnerName", "rooms.Room.Ownerless", "rooms.Room.StartDelays", "rooms.Race.LeftEarly", "rooms.Member.AwaySince",
	"rooms.Settings.HostStarts", "rooms.Settings.Chat", "rooms.Settings.FinishWindow", "rooms.Series.Scores", "rooms.Series.History",
	"rooms.Member.Queued", "rooms.Member.Drafted", "rooms.Member.Alone", "rooms.Member.LearningUntil", "rooms.Race.CalledOff", "rooms.Room.WarmUp",
}

// unrecordedKinds came after the fixtures.
var unrecordedKinds = []string{
	"record attempts", "record reserved", "record visited", "record takedowns", "record friendship", "record contacts", "record inbox", "record rivalries",
	"ranking players", "ranking restricted", "ranking queue", "ranking actions",
	"record reports", "record filed", "record moderators", "record link", "record indexed", "record screen",
	"record backup", "record evidence", "record cup", "record cupruns", "record series",
}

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
		"log":             reflect.TypeFor[entry](),
		"ranking history": reflect.TypeFor[stats.Outcome](),
		"ranking due":     nil, "ranking holds": nil, "ranking nodes": nil, "ranking rooms": nil,

		"ranking actions": reflect.TypeFor[actions.Entry](),
		"ranking players": nil, "ranking restricted": nil, "ranking queue": nil,
	}
	for _, board := range []leaderboard.Kind{
		leaderboard.Rating, leaderboard.Victories, leaderboard.Fastest, leaderboard.Daily, leaderboard.Deal, leaderboard.Challenge,
	} {
		types["ranking board "+string(board)] = reflect.TypeFor[leaderboard.Mark]()
	}
	findTables(reflect.ValueOf(s.node), types, map[reflect.Type]bool{})
	return types
}

// findTables notes the type of each store.Table in a service, and in the services that it holds.
func findTables(v reflect.Value, types map[string]reflect.Type, seen map[reflect.Type]bool) {
	v = reflect.Indirect(v)
	if v.Kind() != reflect.Struct || !strings.Contains(v.Type().PkgPath(), "impatience") {
		return
	}
	if get, found := v.Type().MethodByName("Get"); found && strings.HasPrefix(v.Type().String(), "store.Table[") {
		prefix := v.FieldByName("Format").FieldByName("Prefix").String()
		types[kindOf(store.Item{Name: prefix, Record: &store.Record{}})] = get.Type.Out(0)
	} else if !seen[v.Type()] {
		seen[v.Type()] = true
		for _, field := range v.Fields() {
			findTables(field, types, seen)
		}
	}
}

func kindOf(item store.Item) string {
	switch parts := strings.Split(item.Name, "/"); {
	case item.Log != nil:
		return "log"
	case item.Record != nil:
		return "record " + parts[0]
	case parts[0] == "board":
		return "ranking board " + parts[2]
	default:
		return "ranking " + parts[0]
	}
}

// census returns the values in a store by kind.
func census(t *testing.T, st store.Dumper) map[string][][]byte {
	t.Helper()
	values := map[string][][]byte{}
	for _, item := range storetest.Dump(t, st, store.Everything()) {
		switch kind := kindOf(item); {
		case item.Record != nil:
			values[kind] = append(values[kind], item.Record.Value)
		case item.Log != nil:
			for _, e := range item.Log.Entries {
				values[kind] = append(values[kind], e.Data)
			}
		case !item.Member.Removed:
			values[kind] = append(values[kind], item.Member.Data)
		}
	}
	return values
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

func TestTheFixturesHoldEveryKindAndFieldThatIsStored(t *testing.T) {
	t.Parallel()
	// Redis keeps even the shortest-lived keys of a date to come.
	values := census(t, folderOf(latest).redis(t))
	types := storedTypes(serve(t, openEmbedded(t, t.TempDir()), time.Time{}))
	maps.DeleteFunc(types, func(kind string, _ reflect.Type) bool { return slices.Contains(unrecordedKinds, kind) })
	if got, want := slices.Sorted(maps.Keys(values)), slices.Sorted(maps.Keys(types)); !slices.Equal(got, want) {
		t.Fatalf("the fixtures hold %q,\nand the product stores %q.\n%s", got, want, advice)
	}

	set := fieldsSet{}
	for kind, typ := range types {
		if typ == nil {
			continue
		}
		for _, data := range values[kind] {
			stored, err := store.Decode[json.RawMessage](keys.Move, data)
			check(t, err)
			value := reflect.New(typ)
			check(t, json.Unmarshal(stored, value.Interface()))
			if d := differ(recast[any](t, value.Interface()), recast[any](t, stored)); d != "" {
				t.Errorf("once a %s is read and written again, %s. %s", kind, d, advice)
				break
			}
			set.note(t, value)
		}
	}
	for _, field := range slices.Sorted(maps.Keys(set)) {
		typ := field[:strings.LastIndex(field, ".")]
		if !set[field] && !slices.Contains(unrecorded, field) && !slices.Contains(unrecorded, typ) {
			t.Errorf("no fixture sets %s. %s", field, advice)
		}
	}
}

// fieldsSet says, of each field of the structs seen so far, whether any had it set.
type fieldsSet map[string]bool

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
			set[name] = set[name] || !value.IsZero()
			set.note(t, value)
		}
	}
}
