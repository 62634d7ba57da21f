package backup

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/store/storetest"
	"github.com/impatience-race/impatience/internal/store/testbed"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

func TestMain(m *testing.M) { redistest.Main(m) }

var quiet = slog.New(slog.DiscardHandler)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func embedded(t testing.TB) store.Portable {
	t.Helper()
	return testbed.Embedded(t).(store.Portable)
}

// stocked returns an embedded store with items of every shape, and some more members.
func stocked(t testing.TB, members int) store.Portable {
	t.Helper()
	s := embedded(t)
	items := storetest.Samples(keys.Race.Prefix, s.Now())
	for i := range members {
		member := store.Member{Ranked: store.Ranked{Member: strconv.Itoa(i)}}
		items = append(items, store.Item{Name: "board/" + strconv.Itoa(i%50), Member: &member})
	}
	must(t, s.Load(t.Context(), items))
	return s
}

func exported(t testing.TB, from store.Dumper) string {
	t.Helper()
	var out strings.Builder
	_, err := Export(t.Context(), from, &out)
	must(t, err)
	return out.String()
}

func restore(t testing.TB, text string, into store.Portable) error {
	t.Helper()
	f, err := Open(t.Context(), strings.NewReader(text), "")
	if err != nil {
		return err
	}
	defer f.Close()
	return f.Import(t.Context(), into)
}

func contents(t testing.TB, s store.Dumper) []store.Item {
	t.Helper()
	return storetest.Dump(t, s, store.Everything())
}

func TestEverythingMovesToRedisAndBack(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]func(*testing.T) string{
		"standalone": func(t *testing.T) string { return redistest.Start(t).URL() },
		"sentinel":   func(t *testing.T) string { return redistest.StartSentinel(t).URL() },
		"cluster":    func(t *testing.T) string { return redistest.StartCluster(t).URL() },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			first, redis, last := stocked(t, 100), testbed.Redis(t, start(t)).(store.Portable), embedded(t)
			must(t, restore(t, exported(t, first), redis))
			storetest.SameItems(t, contents(t, redis), contents(t, first))
			must(t, restore(t, exported(t, redis), last))
			storetest.SameItems(t, contents(t, last), contents(t, first))
		})
	}
}

func TestAStoreThatIsNotEmptyIsLeftAlone(t *testing.T) {
	testbed.Each(t, func(t *testing.T, s store.Store) {
		into := s.(store.Portable)
		must(t, into.RemoveRank(t.Context(), "board", "x", 1))
		before := contents(t, into)
		if err := restore(t, exported(t, stocked(t, 0)), into); !errors.Is(err, ErrNotEmpty) {
			t.Errorf("got %v", err)
		}
		storetest.SameItems(t, contents(t, into), before)
	})
}

// interrupted is a store whose importer is told to stop after its first batch.
type interrupted struct {
	store.Portable
	cancel func()
}

func (s interrupted) Load(ctx context.Context, items []store.Item) error {
	defer s.cancel()
	return s.Portable.Load(ctx, items)
}

func TestAnInterruptedImportIsMarkedUntilTheSameBackupFinishesIt(t *testing.T) {
	t.Parallel()
	from, into := stocked(t, batchItems), embedded(t)
	path := filepath.Join(t.TempDir(), "backup")
	must(t, os.WriteFile(path, []byte(exported(t, from)), 0o600))
	file, err := os.Open(path)
	must(t, err)
	defer file.Close()
	f, err := Open(t.Context(), file, "")
	must(t, err)
	defer f.Close()

	ctx, cancel := context.WithCancel(t.Context())
	importErr := f.Import(ctx, interrupted{into, cancel})
	_, exportErr := Export(t.Context(), into, new(bytes.Buffer))
	for what, err := range map[string]error{"Import": importErr, "Export": exportErr, "CheckComplete": CheckComplete(t.Context(), into)} {
		if !errors.Is(err, ErrUnfinished) {
			t.Errorf("%s gave %v", what, err)
		}
	}
	if err := restore(t, exported(t, stocked(t, 0)), into); !errors.Is(err, ErrNotEmpty) {
		t.Errorf("another backup gave %v", err)
	}
	must(t, f.Import(t.Context(), into))
	must(t, CheckComplete(t.Context(), into))
	storetest.SameItems(t, contents(t, into), contents(t, from))
}

func TestAPipedBackupNeedsNoTemporaryFolder(t *testing.T) {
	text, spare := exported(t, stocked(t, 0)), t.TempDir()
	t.Setenv("TMPDIR", filepath.Join(spare, "none"))
	f, err := Open(t.Context(), strings.NewReader(text), spare)
	must(t, err)
	f.Close()
	if files, _ := os.ReadDir(spare); len(files) > 0 {
		t.Errorf("%v is left behind", files)
	}
}
