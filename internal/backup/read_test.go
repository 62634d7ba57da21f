package backup

import (
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/storetest"
)

const head = `{"impatienceBackup":{"version":1,"startedAt":1}`

// sealed makes a file of lines that lack their checksum and closing brace.
func sealed(lines ...string) string {
	var sum checksum
	var out strings.Builder
	for _, l := range lines {
		out.WriteString(l + sum.trailer([]byte(l)) + "\n")
	}
	return out.String()
}

func refusedAt(t *testing.T, text string, line int, cause string) {
	t.Helper()
	_, err := Check(t.Context(), strings.NewReader(text))
	if bad, ok := errors.AsType[*BadLineError](err); !ok || bad.Line != line || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want line %d and %q", err, line, cause)
	}
}

func TestABadBackupIsRefusedWithItsLineAndCause(t *testing.T) {
	t.Parallel()
	whole := exported(t, stocked(t, 0))
	lines := slices.Collect(strings.Lines(whole))
	refusedAt(t, "", 1, "empty")
	refusedAt(t, "\x1f\x8b\x08", 1, "gunzip")
	refusedAt(t, "\xef\xbb\xbf"+whole, 1, "byte order mark")
	refusedAt(t, "\xff\xfe{\x00", 1, "UTF-8")
	refusedAt(t, `{"players":[]}`, 1, "not the start of a backup")
	refusedAt(t, `{"impatienceBackup":{"version":2,"startedAt":"noon"}}`, 1, "newer release")
	refusedAt(t, whole+whole, len(lines)+1, "after the end")
	for i := 1; i < len(lines); i++ {
		before, after := strings.Join(lines[:i], ""), strings.Join(lines[i+1:], "")
		refusedAt(t, before, i+1, "cut short")
		refusedAt(t, before+lines[i][:len(lines[i])/2], i+1, "cut short")
		refusedAt(t, before+strings.Replace(lines[i], "e", "d", 1)+after, i+1, "wrong checksum")
		if after != "" {
			refusedAt(t, before+after, i+1, "missing")
		}
	}
	for cause, l := range map[string]string{
		"counts records: 1":  `{"end":{"records":1}`,
		"disk on fire":       `{"failed":"disk on fire"`,
		"unknown field":      `{"record":{"key":"k","version":1,"colour":1}`,
		"exactly one":        `{"record":{"key":"k","version":1},"end":{}`,
		"want a record":      head,
		"no name":            `{"record":{"version":1}`,
		"printable":          `{"record":{"key":"\u0000","version":1}`,
		"version is 0":       `{"record":{"key":"k"}`,
		"reserved":           `{"record":{"key":"import/unfinished","version":1}`,
		"newer release":      `{"record":{"key":"room/k","version":1,"value":"{\"format\":99}"}`,
		"format 98":          `{"log":{"id":"l","entries":[{"seq":1,"data":"{\"format\":98}"}]}`,
		"format 97":          `{"member":{"ranking":"board/r","data":"{\"format\":97}"}`,
		"entry 0: seq is 2":  `{"log":{"id":"l","entries":[{"seq":2}]}`,
		"entry 1: at is 4":   `{"log":{"id":"l","entries":[{"seq":1,"at":5},{"seq":2,"at":4}]}`,
		"score is":           `{"member":{"ranking":"r","score":9007199254740993}`,
		"tie is negative":    `{"member":{"ranking":"r","tie":-1}`,
		"a removed member h": `{"member":{"ranking":"r","removed":true}`,
	} {
		refusedAt(t, sealed(head, l), 2, cause)
	}
}

func TestWindowsLineEndingsAreAccepted(t *testing.T) {
	t.Parallel()
	from, into := stocked(t, 0), embedded(t)
	must(t, restore(t, strings.ReplaceAll(exported(t, from), "\n", "\r\n"), into))
	storetest.SameItems(t, contents(t, into), contents(t, from))
}

func TestAFailedReadIsNotBlamedOnTheBackup(t *testing.T) {
	t.Parallel()
	broken := errors.New("broken")
	if _, err := Check(t.Context(), io.MultiReader(strings.NewReader(head), iotest.ErrReader(broken))); !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
}

// FuzzRead tries each input as a file, and as a line with a good checksum. A line
// that is accepted must mean the same when written again, and must load. Run it
// with -fuzzminimizetime 0: the store makes coverage vary, which stalls minimizing.
func FuzzRead(f *testing.F) {
	whole := exported(f, stocked(f, 0))
	f.Add(whole)
	for l := range strings.Lines(whole) {
		f.Add(l[:len(l)-trailerLength-1])
	}
	into := embedded(f)
	f.Fuzz(func(t *testing.T, text string) {
		items := func(file string) (found []store.Item) {
			_, err := read(t.Context(), strings.NewReader(file), func(item store.Item, _ int) error {
				found = append(found, item)
				return nil
			})
			if _, bad := errors.AsType[*BadLineError](err); err != nil && !bad {
				t.Fatalf("%v names no line", err)
			}
			return found
		}
		for _, item := range append(items(text), items(sealed(head, text))...) {
			again, err := json.Marshal(lineOf(item))
			must(t, err)
			storetest.SameItems(t, items(sealed(head, string(again[:len(again)-1]))), []store.Item{item})
			must(t, into.Load(t.Context(), []store.Item{item}))
		}
	})
}
