package schedule

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/impatience-race/impatience/internal/backup"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/testbed"
	"github.com/impatience-race/impatience/internal/testkit/telemetrytest"
)

// site is a store and a folder, in fake time.
type site struct {
	*testing.T
	store.Portable
	dir   string
	log   *telemetrytest.Recorder
	dumps atomic.Int32
	fault atomic.Pointer[func(context.Context) error]
}

func inFakeTime(t *testing.T, test func(*site)) {
	t.Helper()
	t.Parallel()
	synctest.Test(t, func(t *testing.T) { test(newSite(t, filepath.Join(t.TempDir(), "backups"))) })
}

func newSite(t *testing.T, dir string) *site {
	t.Helper()
	s := &site{T: t, Portable: testbed.Embedded(t).(store.Portable), dir: dir, log: telemetrytest.New()}
	_, err := s.Put(t.Context(), "note", []byte("kept"), 0, 0)
	s.must(err)
	return s
}

func (s *site) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// endDumpsWith calls fault at the end of each dump, which fails if it does.
func (s *site) endDumpsWith(fault func(context.Context) error) { s.fault.Store(&fault) }

func (s *site) Dump(ctx context.Context, parts []store.Part, emit func(int, store.Item) error) error {
	s.dumps.Add(1)
	err := s.Portable.Dump(ctx, parts, emit)
	if fault := s.fault.Load(); fault != nil && *fault != nil {
		return (*fault)(ctx)
	}
	return err
}

func hang(ctx context.Context) error {
	<-ctx.Done()
	return ctx.Err()
}

func (s *site) startNode() (stop func()) { return s.startNodeOn(s) }

func (s *site) startNodeOn(st store.Store) (stop func()) {
	folder, err := OpenFolder(s.dir)
	s.must(err)
	ctx, cancel := context.WithCancel(s.Context())
	var running sync.WaitGroup
	running.Go(func() { New(st, s.log.Telemetry).Run(ctx, s, folder) })
	stop = func() { cancel(); running.Wait() }
	s.Cleanup(stop)
	synctest.Wait()
	return stop
}

// runDaily starts a node for a moment on each of some days.
func (s *site) runDaily(days int) {
	for range days {
		s.startNode()()
		pass(interval)
	}
}

func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (s *site) files() (names []string) {
	entries, err := os.ReadDir(s.dir)
	s.must(err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func (s *site) hasFiles(n int) []string {
	s.Helper()
	names := s.files()
	if len(names) != n {
		s.Fatalf("the folder holds %q, want %d files", names, n)
	}
	return names
}

func (s *site) status() *wire.Backup {
	status, err := New(s, s.log.Telemetry).Status(s.Context())
	s.must(err)
	return status
}

func (s *site) failureIs(want string) {
	s.Helper()
	if got := s.status().Failure; (got == nil) != (want == "") || got != nil && !strings.Contains(*got, want) {
		s.Errorf("the status is %+v, want the failure %q", s.status(), want)
	}
}

func TestThreeNodesMakeOnePrivateBackupADay(t *testing.T) {
	inFakeTime(t, func(s *site) {
		for range 3 {
			s.startNode()
		}
		pass(interval - time.Minute)
		s.hasFiles(1)
		pass(2 * time.Minute)
		path := filepath.Join(s.dir, s.hasFiles(2)[1])
		text, err := os.ReadFile(path)
		s.must(err)
		summary, err := backup.Check(s.Context(), strings.NewReader(string(text)))
		if err != nil || summary.Counts != (backup.Counts{Records: 1}) || s.dumps.Load() != 2 {
			s.Errorf("after %d dumps, the second backup has %v: %v", s.dumps.Load(), summary.Counts, err)
		}
		if status := s.status(); status.Overdue || status.Last.AgeS > 60 || status.Last.Bytes != int64(len(text)) {
			s.Errorf("the status is %+v of %+v", status, status.Last)
		}
		for _, path := range []string{s.dir, path} {
			info, err := os.Stat(path)
			s.must(err)
			if runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
				s.Errorf("%s has the mode %v", path, info.Mode())
			}
		}
	})
}

func TestRestartsNeitherSkipNorRepeatABackup(t *testing.T) {
	inFakeTime(t, func(s *site) {
		for range 49 {
			s.startNode()()
			pass(time.Hour)
		}
		s.hasFiles(3)
	})
}

func TestAFolderWithNoBackupGetsOneAtStartButNotWheneverItIsEmptied(t *testing.T) {
	inFakeTime(t, func(s *site) {
		s.startNode()()
		pass(time.Hour)
		s.dir = filepath.Join(s.TempDir(), "corrected")
		s.startNode()
		s.must(os.Remove(filepath.Join(s.dir, s.hasFiles(1)[0])))
		pass(time.Hour)
		s.hasFiles(0)
	})
}

func TestOnlyTheSitesOwnOldestBackupsAreDeleted(t *testing.T) {
	inFakeTime(t, func(s *site) {
		s.runDaily(1)
		first := s.hasFiles(1)[0]
		foreign := []string{first + ".gz", "copy of " + first, "impatience-", "impatience.db", strings.Replace(first, "2000", "keep", 1)}
		for _, name := range foreign {
			s.must(os.WriteFile(filepath.Join(s.dir, name), nil, 0o600))
		}
		folder := strings.Replace(first, "2000", "1999", 1)
		s.must(os.Mkdir(filepath.Join(s.dir, folder), 0o700))
		s.runDaily(kept - 1)
		week := s.hasFiles(kept + len(foreign) + 1)
		s.runDaily(1)
		left := s.hasFiles(len(week))
		if gone := slices.DeleteFunc(week, func(name string) bool { return slices.Contains(left, name) }); !slices.Equal(gone, []string{first}) {
			s.Errorf("deleted %q, want only %q", gone, first)
		}
	})
}

func TestASiteThatHasLostItsStoreLeavesItsBackupsAlone(t *testing.T) {
	inFakeTime(t, func(s *site) {
		s.runDaily(1)
		newSite(s.T, s.dir).runDaily(kept + 1)
		s.hasFiles(1 + kept)
	})
}

func TestAFailureLeavesTheFolderAsItWasAndIsRetried(t *testing.T) {
	for want, fault := range map[string]func(*site) error{
		"no space left": func(*site) error { return errors.New("no space left") },
		"panic":         func(*site) error { panic("a bug") },
		"check what was written": func(s *site) error {
			partial, _ := filepath.Glob(filepath.Join(s.dir, "*"+partialSuffix))
			return os.WriteFile(partial[0], make([]byte, 4096), 0o600)
		},
	} {
		t.Run(want, func(t *testing.T) {
			inFakeTime(t, func(s *site) {
				s.runDaily(kept)
				before := s.hasFiles(kept)
				s.endDumpsWith(func(context.Context) error { return fault(s) })
				s.startNode()
				pass(3 * time.Hour)
				s.failureIs(want)
				// They begin after 0, 1, 3, 7, 15, 31, 63 and 123 minutes.
				if tries := s.log.Logged("cannot make the daily backup", want); tries != 8 || !s.status().Overdue || !slices.Equal(s.files(), before) {
					s.Errorf("after %d tries the status is %+v, and the folder holds %q", tries, s.status(), s.files())
				}

				s.endDumpsWith(nil)
				pass(lastRetry)
				s.failureIs("")
				if after := s.hasFiles(kept); s.status().Overdue || !slices.Equal(after[:kept-1], before[1:]) {
					s.Errorf("the status is %+v, and the folder holds %q", s.status(), after)
				}
			})
		})
	}
}

func TestASlowBackupKeepsItsClaimAndAStoppedOneGivesItUp(t *testing.T) {
	inFakeTime(t, func(s *site) {
		s.endDumpsWith(hang)
		stop := s.startNode()
		stopOther := s.startNode()
		pass(10 * firstRetry)
		stopOther()
		stop()
		s.hasFiles(0)
		s.failureIs("")
		if n := s.dumps.Load(); n != 1 {
			s.Errorf("%d dumps began", n)
		}
		s.endDumpsWith(nil)
		s.startNode()
		s.hasFiles(1)
	})
}

func TestAnotherNodeTakesOverFromOneThatIsCutOff(t *testing.T) {
	inFakeTime(t, func(s *site) {
		s.endDumpsWith(hang)
		link := &testbed.Faulty{Store: s}
		s.startNodeOn(link)
		link.BreakWrites(func(string) error { return testbed.ErrAway })
		abandoned := s.hasFiles(1)[0]

		finish := make(chan error)
		s.endDumpsWith(func(context.Context) error { return <-finish })
		s.startNode()
		pass(2 * firstRetry)
		s.failureIs("stopped without warning")
		finish <- nil
		pass(firstRetry)
		s.failureIs("")
		if name := s.hasFiles(1)[0]; name == abandoned || strings.HasSuffix(name, partialSuffix) {
			s.Errorf("the folder holds %s", name)
		}
	})
}

func TestBackupsThatStopAreOverdueAndThenForgotten(t *testing.T) {
	inFakeTime(t, func(s *site) {
		if status := s.status(); status != nil {
			s.Errorf("before any, the status is %+v", status)
		}
		s.runDaily(1)
		onTime := s.status()
		pass(3 * time.Hour)
		late := s.status()
		pass(abandonedAfter)
		if onTime.Overdue || !late.Overdue || late.Last.AgeS != 27*3600 || s.status() != nil {
			s.Errorf("the status was %+v, then %+v, then %+v", onTime, late, s.status())
		}
	})
}

func TestAClockThatWasAheadStopsNoBackup(t *testing.T) {
	inFakeTime(t, func(s *site) {
		folder, err := OpenFolder(s.dir)
		s.must(err)
		ahead := New(s, s.log.Telemetry)
		for day := range kept {
			ahead.now = func() time.Time { return s.Now().AddDate(1, 0, day) }
			st, _, err := ahead.claim(s.Context(), Folder{s.dir}, false)
			s.must(errors.Join(err, ahead.attempt(s.Context(), st, s, folder)))
		}
		s.runDaily(1)
		if name := s.hasFiles(kept)[0]; !strings.HasPrefix(name, "impatience-2000-01-01") {
			s.Errorf("today's backup is missing from %q", s.files())
		}
	})
}
