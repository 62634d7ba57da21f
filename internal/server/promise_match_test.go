package server_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// placeholder matches <name> and <kind:argument>.
var placeholder = regexp.MustCompile(`<(\w+)(?::([\w-]+))?>`)

// bindings are what the placeholders of a recording stand for in one replay.
type bindings struct {
	began  time.Time
	timed  bool
	values map[string]any
}

// expand replaces the placeholders that are bound to strings.
func (b *bindings) expand(text string) string {
	return placeholder.ReplaceAllStringFunc(text, func(p string) string {
		if value, ok := b.values[p[1:len(p)-1]].(string); ok {
			return value
		}
		return p
	})
}

// match reports how got breaks the promise of want. It binds nothing if it does.
func (b *bindings) match(want, got []byte) error {
	var w, g any
	if err := json.Unmarshal(want, &w); err != nil {
		return err
	}
	if err := json.Unmarshal(got, &g); err != nil {
		return err
	}
	return b.try("", w, g)
}

func (b *bindings) try(path string, want, got any) error {
	before := maps.Clone(b.values)
	err := b.compare(path, want, got)
	if err != nil {
		b.values = before
	}
	return err
}

func (b *bindings) compare(path string, want, got any) error {
	switch want := want.(type) {
	case obj:
		if got, ok := got.(obj); ok {
			return b.compareObjects(path, want, got)
		}
	case []any:
		if got, ok := got.([]any); ok {
			return b.compareArrays(path, want, got)
		}
	case string:
		if b.fits(want, got) {
			return nil
		}
	default:
		if want == got {
			return nil
		}
	}
	return fmt.Errorf("%s is %.200s, and was promised as %.200s", path, compact(got), compact(want))
}

func (b *bindings) compareObjects(path string, want, got obj) error {
	// A link comes last, since its placeholders are bound by the fields beside it.
	var keys, links []string
	for _, key := range slices.Sorted(maps.Keys(want)) {
		if text, _ := want[key].(string); strings.Contains(text, "/<") {
			links = append(links, key)
		} else {
			keys = append(keys, key)
		}
	}
	for _, key := range slices.Concat(keys, links) {
		switch value, present := got[key]; {
		case present:
			if err := b.compare(path+"."+key, want[key], value); err != nil {
				return err
			}
		case want[key] != "<absent>":
			return fmt.Errorf("%s.%s is missing from %.200s", path, key, compact(got))
		}
	}
	return nil
}

func (b *bindings) compareArrays(path string, want, got []any) error {
	if last := len(want) - 1; last >= 0 && want[last] == "<others>" {
		for _, w := range want[:last] {
			if !slices.ContainsFunc(got, func(g any) bool { return b.try(path, w, g) == nil }) {
				return fmt.Errorf("%s has nothing like %.200s", path, compact(w))
			}
		}
		return nil
	}
	if len(got) != len(want) {
		return fmt.Errorf("%s has %d items, and was promised with %d", path, len(got), len(want))
	}
	for i := range want {
		if err := b.compare(fmt.Sprintf("%s[%d]", path, i), want[i], got[i]); err != nil {
			return err
		}
	}
	return nil
}

// fits reports whether got is the string want, or what it holds a place for.
func (b *bindings) fits(want string, got any) bool {
	parts := placeholder.FindStringSubmatch(want)
	if len(parts) == 0 || parts[0] != want {
		return got == b.expand(want)
	}
	text, _ := got.(string)
	number, isNumber := got.(float64)
	ms, _ := strconv.ParseFloat(parts[2], 64)
	name := want[1 : len(want)-1]
	switch parts[1] {
	case "absent":
		return false
	case "text":
		return text != ""
	case "at":
		return isNumber && b.near(number-float64(b.began.UnixMilli()), ms)
	case "ms":
		return isNumber && number >= 0 && b.near(number, ms)
	case "number":
		return isNumber && b.bind(name, got)
	case "array":
		_, ok := got.([]any)
		return ok && b.bind(name, got)
	case "object":
		_, ok := got.(obj)
		return ok && b.bind(name, got)
	default:
		return text != "" && b.bind(name, got)
	}
}

// near allows for how news is gathered, and unless the recording keeps time, for
// however long the steps have taken.
func (b *bindings) near(gotMs, wantMs float64) bool {
	slack := 500 * time.Millisecond
	if !b.timed {
		slack = 5*time.Second + time.Since(b.began)
	}
	return gotMs == math.Trunc(gotMs) && math.Abs(gotMs-wantMs) <= float64(slack.Milliseconds())
}

// bind reports whether name stands for value, which no other name may.
func (b *bindings) bind(name string, value any) bool {
	if _, bound := b.values[name]; !bound && b.nameOf(value) == "" {
		b.values[name] = value
	}
	return reflect.DeepEqual(b.values[name], value)
}

func (b *bindings) nameOf(value any) string {
	for name, bound := range b.values {
		if reflect.DeepEqual(bound, value) {
			return name
		}
	}
	return ""
}

func TestARecordingAllowsOnlyAdditions(t *testing.T) {
	const want = `{"a":"<ann>","b":"<bo>","link":"/p/<ann>","n":1,"none":null,"list":[{"k":true}],"t":"<at:9000>","x":"<absent>"}`
	const kept = `{"a":"1","b":"2","link":"/p/1","n":1,"none":null,"list":[{"k":true}],"t":10001}`
	for change, allowed := range map[[2]string]bool{
		{`"n":1`, `"n":1,"new":2`}:       true,
		{`"k":true`, `"k":true,"new":2`}: true,
		{`"n":1,`, ``}:                   false,
		{`"none":null,`, ``}:             false,
		{`"none":null`, `"none":""`}:     false,
		{`"n":1`, `"n":"1"`}:             false,
		{`"n":1`, `"n":2`}:               false,
		{`"b":"2"`, `"b":2`}:             false,
		{`"b":"2"`, `"b":"1"`}:           false,
		{`/p/1`, `/p/2`}:                 false,
		{`true}]`, `true},{"k":true}]`}:  false,
		{`10001`, `10`}:                  false,
		{`"n":1`, `"n":1,"x":null`}:      false,
	} {
		b := bindings{began: time.UnixMilli(1000), timed: true, values: map[string]any{}}
		got := strings.Replace(kept, change[0], change[1], 1)
		if err := b.match([]byte(want), []byte(got)); (err == nil) != allowed {
			t.Errorf("%s: %v", got, err)
		}
	}
}
