package compat

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/backup"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

var (
	record  = flag.Bool("record", false, "make the last folder in releases")
	replace = flag.Bool("replace", false, "let -record replace that folder, whose release must be yet to come")
)

// unstored are the fields of answers that do not come from the store.
var unstored = []string{"now", "token", "message", "mechanics", "hintFreezeMs", "rescueFreezeMs"}

func TestRecord(t *testing.T) {
	if !*record {
		return
	}
	folder := string(latest())
	if _, err := os.Stat(folder); !*replace && !errors.Is(err, fs.ErrNotExist) {
		t.Fatalf("%s exists. If it has been released, add a folder to releases. If not, give -replace", folder)
	}
	draft, written := fixtures(t.TempDir()), &writes{values: values{}}
	t.Run("embedded", func(t *testing.T) {
		dir := t.TempDir()
		story := tell(serve(t, written.to(openEmbedded(t, dir)), sunday))
		var exported bytes.Buffer
		_, err := backup.Export(t.Context(), story.store, &exported)
		check(t, err)
		draft.write(t, exportFile, exported.Bytes())
		end := story.crash()
		file, err := os.ReadFile(filepath.Join(dir, embeddedFile))
		check(t, err)
		draft.write(t, embeddedFile, file)
		draft.write(t, embeddedAnswers, story.answers(draft.embedded(t), end))
	})
	t.Run("redis", func(t *testing.T) {
		server := redistest.Start(t)
		story := tell(serve(t, openRedis(t, server), sunday))
		end := story.crash()
		draft.write(t, redisFile, commandsOf(t, server, end))
		draft.write(t, redisAnswers, story.answers(draft.redis(t), end))
	})
	t.Run("asides", func(t *testing.T) {
		tellAsides(serve(t, steppingClock{written.to(openEmbedded(t, t.TempDir()))}, sunday))
	})
	if t.Failed() {
		return
	}
	draft.imported(t, written.to(openEmbedded(t, t.TempDir()))) // an import marks the store while it runs
	draft.write(t, samplesFile, encode(t, samplesOf(t, written.values, census(t, draft.redis(t)))))
	check(t, os.RemoveAll(folder))
	check(t, os.CopyFS(folder, os.DirFS(string(draft))))
}

// crash stops the node with no chance to write anything more, and returns the time.
func (s *site) crash() time.Time {
	now := s.store.Now()
	check(s.t, s.store.Close())
	s.stop()
	return now
}

// answers returns the recording of a store that holds the story, a minute after its end.
func (s *story) answers(st datedStore, end time.Time) []byte {
	r := recording{At: end.Add(time.Minute).UTC(), Cast: s.cast}
	s.site = serve(s.t, st, r.At)
	for _, q := range slices.Concat(s.aboutFriends(), s.aboutCups(), s.aboutModeration(), s.aboutPlayers(), s.aboutRaces(), s.aboutBoards(), s.aboutRooms()) {
		a := s.ask(q)
		if a.Status >= http.StatusInternalServerError {
			s.t.Errorf("%v: %d %v", q, a.Status, a.Value)
		}
		prune(a.Value)
		r.Answers = append(r.Answers, a)
	}
	r.NextDaily = s.dailyDeal(s.Gus)
	text, err := json.MarshalIndent(r, "", "\t")
	check(s.t, err)
	return text
}

func prune(v any) {
	switch v := v.(type) {
	case object:
		for _, key := range unstored {
			delete(v, key)
		}
		if _, inWords := v["evidence"].(string); inWords {
			delete(v, "evidence")
		}
		for _, field := range v {
			prune(field)
		}
	case []any:
		for _, element := range v {
			prune(element)
		}
	}
}
