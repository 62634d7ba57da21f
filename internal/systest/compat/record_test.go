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

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/backup"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

var record = flag.Bool("record", false, "make the folder of testdata for the present format, unless there is one")

// unstored are the fields of answers that do not come from the store.
var unstored = []string{"now", "token", "message", "mechanics", "hintFreezeMs", "rescueFreezeMs"}

func TestRecord(t *testing.T) {
	if !*record {
		return
	}
	folder := folderOf(latest)
	if _, err := os.Stat(string(folder)); !errors.Is(err, fs.ErrNotExist) {
		t.Fatalf("%s is not to be written over: for a new release, raise latest", folder)
	}
	draft := fixtures(t.TempDir())
	t.Run("embedded", func(t *testing.T) {
		dir := t.TempDir()
		story := tell(serve(t, openEmbedded(t, dir), sunday))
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
	if !t.Failed() {
		check(t, os.CopyFS(string(folder), os.DirFS(string(draft))))
	}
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
	for _, q := range slices.Concat(s.aboutPlayers(), s.aboutRaces(), s.aboutBoards(), s.aboutRooms()) {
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
		for _, field := range v {
			prune(field)
		}
	case []any:
		for _, element := range v {
			prune(element)
		}
	}
}

func get(as guest, path string, lasting bool) question {
	return question{As: as, Method: http.MethodGet, Path: path, Lasting: lasting}
}

func (s *story) aboutPlayers() []question {
	qs := []question{
		get(s.annsPhone, "me", false),
		{As: s.Dee, Method: http.MethodPost, Path: "solo", Body: object{"game": "exit"}, Lasting: true},
	}
	for _, g := range []guest{s.Ann, s.Bob, s.cy, s.Dee, s.eve, s.Fay, s.Gus} {
		racing := g == s.Ann || g == s.Fay || g == s.Gus // their races end in time, and join their histories
		qs = append(qs, get(g, "me", !racing), get(g, "me/data", false), get(g, "daily/exit", false),
			get(stranger, "players/"+g.ID, false), get(stranger, "players/"+g.ID+"/races", !racing))
	}
	for _, code := range s.recoveryCodes {
		qs = append(qs, question{Method: http.MethodPost, Path: "sessions", Body: object{"recoveryCode": code}, Lasting: true})
	}
	return qs
}

func (s *story) aboutRaces() []question {
	qs := []question{get(stranger, "races/"+s.challenge+"/challenges/"+s.Ann.ID, true)}
	for _, id := range s.races {
		// Ann sees all but Bob's attempt at today's deal, which is recorded as closed.
		qs = append(qs, get(s.Ann, "races/"+id, id == s.challenge), get(s.Ann, "races/"+id+"/review", false))
	}
	return qs
}

func (s *story) aboutBoards() []question {
	var qs []question
	add := func(game string, lasting bool, boards ...string) {
		for _, board := range boards {
			qs = append(qs, get(stranger, "leaderboards/"+game+"/"+board, lasting))
		}
	}
	for _, game := range engine.Games() {
		add(game.ID(), true, "rating", "victories", "fastest")
	}
	add("exit", true, "fastest?difficulty=hard", "daily?day="+sunday.Format(time.DateOnly), "daily?day="+monday.Format(time.DateOnly))
	add("exit", false, "daily", "victories?period=week", "fastest?period=week", "fastest?period=week&difficulty=hard")
	add("fourteen", true, "rating?rivalsOf="+s.Bob.ID+"&pin="+s.Ann.ID)
	add("fourteen", false, "victories?period=week", "deal?dealCode="+at[string](s.get("races/"+s.challenge), "dealCode"))
	return qs
}

// aboutRooms has the visits last, since they change who is online.
func (s *story) aboutRooms() []question {
	var qs []question
	for _, code := range s.rooms {
		qs = append(qs, get(s.Ann, "rooms/"+code, false))
	}
	return append(qs,
		question{As: s.cy, Room: s.Series, Hear: "error"},
		question{As: s.Bob, Room: s.Series, Hear: "chat"},
		question{As: s.Ann, Room: s.Series, Hear: "result"},
		question{As: s.Ann, Room: s.unfinished, Hear: "board"},
		question{As: s.Fay, Room: s.UnderWay, Hear: "board"},
		question{As: s.Gus, Room: s.UnderWay, Hear: "board"},
	)
}
