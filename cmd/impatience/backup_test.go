package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/boltstore"
	"github.com/impatience-race/impatience/internal/store/storetest"
	"github.com/impatience-race/impatience/internal/store/testbed"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

// piped runs a command on that input, which must exit with that status and say
// all of want, and returns its output.
func piped(t *testing.T, input string, status int, args []string, want ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	if got := run(t.Context(), args, streams{strings.NewReader(input), &stdout, &stderr}); got != status {
		t.Fatalf("%v exited with %d, want %d: %s", args, got, status, &stderr)
	}
	says(t, stderr.String(), want...)
	return stdout.String()
}

func TestARunningServerMovesToRedisAndBack(t *testing.T) {
	isolate(t)
	t.Setenv("IMPATIENCE_COUNTDOWN", "0s")
	from := []string{"--data", filepath.Join(t.TempDir(), strings.Repeat("deep", 30))}
	ann := newMigrant(t, boot(t, from...))
	bob := newMigrant(t, ann.server)
	first := ann.sit()
	first.play(len(first.line))
	first.await("result")
	first.hangUp()
	bob.challenge(first, 1)
	attempts := "/races/" + first.raceID + "/challenges/" + ann.id
	game := ann.sit()
	// page leaves out the site's address, which changes with each move.
	page := func(path string) string {
		return strings.ReplaceAll(ann.server.call(t, "GET", "/api/v1"+path), ann.server.url, "")
	}

	for moves, to := range [][]string{{"--redis", redistest.Start(t).URL()}, {"--data", t.TempDir()}} {
		game.play(3)
		pages := map[string]string{}
		for _, path := range []string{
			"/players/" + ann.id, "/players/" + ann.id + "/races", "/races/" + first.raceID, attempts,
		} {
			pages[path] = page(path)
		}
		says(t, pages["/players/"+ann.id], `"fastestRaceId":"`)
		says(t, pages["/players/"+ann.id+"/races"], first.raceID)
		says(t, pages[attempts], bob.id)
		text := piped(t, "", 0, append([]string{"export"}, from...), "Exported records:")
		game.hangUp()
		ann.server.stop()
		piped(t, text, 0, append([]string{"import"}, to...), "Imported")

		ann.server, from = boot(t, to...), to
		bob.server = ann.server
		for path, want := range pages {
			if got := page(path); got != want {
				t.Errorf("%s on %v:\n got %s\nwant %s", path, to, got, want)
			}
		}
		resumed := ann.sit()
		if resumed.raceID != game.raceID || resumed.seq != 3 {
			t.Fatalf("resumed %s at %d, want %s at 3", resumed.raceID, resumed.seq, game.raceID)
		}
		resumed.play(len(resumed.line))
		resumed.await("result")
		resumed.hangUp()
		says(t, ann.server.call(t, "GET", "/api/v1/players/"+ann.id+"/races"), game.raceID)
		bob.challenge(first, moves+2)
		says(t, page(attempts), fmt.Sprintf(`"bestLeft":%d`, 52-2*(moves+2)))
		game = ann.sit()
	}
}

func TestARaceThatIsDueEndsAfterAnImportWithNobodyThere(t *testing.T) {
	isolate(t)
	redis := redistest.Start(t).URL()
	ann := newMigrant(t, boot(t, "--redis", redis))
	game := ann.sit()
	game.play(2)
	game.hangUp()
	ann.server.stop()
	// This is a backup that read the race's record before it ended and its log after.
	st := testbed.Redis(t, redis)
	due, _, err := st.Range(t.Context(), "due", 0, 1)
	if err != nil || len(due) != 1 {
		t.Fatalf("due races: %v, %v", due, err)
	}
	// The order of reading depends on these two names.
	if _, err := store.Get(t.Context(), st, "race/"+game.raceID); err != nil {
		t.Fatal(err)
	}
	due[0].Score = st.Now().UnixMilli()
	if err := errors.Join(st.SetRank(t.Context(), "due", due[0].Ranked, 0), st.CloseLog(t.Context(), game.raceID)); err != nil {
		t.Fatal(err)
	}

	piped(t, piped(t, "", 0, []string{"export", "--redis", redis}), 0, []string{"import"})
	restored := boot(t)
	storetest.Eventually(t, "the race to be counted", func() bool {
		return strings.Contains(restored.call(t, "GET", "/api/v1/players/"+ann.id+"/races"), game.raceID)
	})
}

func TestExportAndImportSayWhatIsWrong(t *testing.T) {
	isolate(t)
	typo := filepath.Join(t.TempDir(), "typo")
	if out := piped(t, "", 1, []string{"export", "--data", typo}, typo, "no store"); out != "" {
		t.Errorf("a mistyped folder gave %q", out)
	}
	exits(t, 2, []string{"export", "backup.jsonl"}, "redirect")
	exits(t, 2, []string{"import", "--data", typo, "--redis", "redis://127.0.0.1:0"}, "not both")

	b := boot(t)
	b.newPlayer(t)
	b.stop()
	text := piped(t, "", 0, []string{"export"})
	piped(t, text, 1, []string{"import"}, "not empty", "new folder")
	piped(t, text[:len(text)-5], 2, []string{"import", "--data", typo}, "line ", "cut short", "Nothing was imported")
	if _, err := os.Stat(typo); err == nil {
		t.Error("a refused command made its folder")
	}

	t.Setenv("REDIS_URL", redistest.Start(t).URL())
	piped(t, "", 0, []string{"export"}, "The store is empty")
	piped(t, piped(t, "", 0, []string{"export", "--data", os.Getenv("IMPATIENCE_DATA")}), 0, []string{"import"}, "redis://")
	piped(t, text, 1, []string{"import"}, "not empty", "imp:*")
}

func TestServeRefusesAHalfImportedStore(t *testing.T) {
	isolate(t)
	st, err := boltstore.Open(os.Getenv("IMPATIENCE_DATA"))
	if err != nil {
		t.Fatal(err)
	}
	_, err = st.Put(t.Context(), "import/unfinished", nil, 0, 0)
	if err := errors.Join(err, st.Close()); err != nil {
		t.Fatal(err)
	}
	exits(t, 1, nil, "run impatience import again")
}
