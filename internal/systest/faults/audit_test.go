package faults

import (
	"cmp"
	"encoding/json"
	"log/slog"
	"slices"
	"testing"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/store/redisstore"
	"github.com/impatience-race/impatience/internal/store/storetest"
	"github.com/impatience-race/impatience/internal/testkit/apiclient"
)

// race is a finished race as the API gives it.
type race struct {
	RaceID, Game, Mode, DealCode, Day string
	Ghost                             ghost
	Rated                             bool
	StartsAt, EndedAt                 int64
	Standings                         []standing

	room *room
	log  store.Item
	runs []*run // as recounted
}

// auditor compares three accounts of the same races: the logs in the store, what
// the racers did and heard, and what the site now says.
type auditor struct {
	*ledger
	t     *testing.T
	crowd *crowd
	site  apiclient.Site
	logs  []store.Item
	tally map[string]int // of what has been checked

	// roomsLag is set if a room may have missed races that count everywhere else.
	roomsLag bool
	// lossy is set if the store has lost acknowledged writes.
	lossy bool
}

// audit checks every promise once the crowd has left, and returns how much there was of each thing to check.
func audit(t *testing.T, f *fleet, c *crowd) map[string]int {
	t.Helper()
	return newAuditor(c, f.network, settledLogs(t, f.redis.URL())).run()
}

func newAuditor(c *crowd, n *network, logs []store.Item) *auditor {
	n.cutAll()
	return &auditor{ledger: newLedger(), t: c.t, crowd: c, site: n.site(0), logs: logs, tally: map[string]int{}}
}

func openRedis(t *testing.T, url string) *redisstore.Store {
	t.Helper()
	var s *redisstore.Store
	eventually(t, func() (err error) {
		s, err = redisstore.Open(t.Context(), url, slog.New(slog.DiscardHandler))
		return err
	})
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// settledLogs returns the logs in a Redis, once no job is left to be done.
func settledLogs(t *testing.T, url string) []store.Item {
	t.Helper()
	s := openRedis(t, url)
	for _, queue := range []string{keys.DueRaces, keys.DuePlayers, keys.DueAmendments} {
		eventually(t, func() error {
			jobs, size, err := s.Range(t.Context(), queue, 0, 1)
			return cmp.Or(err, expect(size == 0, "%d jobs are left in %s, such as %v", size, queue, jobs))
		})
	}
	return logsIn(t, s)
}

func logsIn(t *testing.T, s store.Dumper) []store.Item {
	t.Helper()
	logs := storetest.Dump(t, s, []store.Part{{Kind: store.LogKind}})
	slices.SortFunc(logs, func(a, b store.Item) int { return cmp.Compare(a.Name, b.Name) })
	return slices.CompactFunc(logs, func(a, b store.Item) bool { return a.Name == b.Name })
}

func (a *auditor) run() map[string]int {
	races := a.races()
	for _, race := range races {
		a.checkRace(race)
	}
	for _, room := range a.crowd.rooms {
		if room.code != "" && room.cup == nil && !a.roomsLag {
			a.checkSeries(room, races)
		}
		a.checkProfiles(room)
		a.checkScene(room, races)
	}
	for board := range a.boards {
		a.checkBoard(board)
	}
	a.checkRetention(races)
	a.tally["races"], a.tally["profiles"], a.tally["boards"] = len(races), len(a.careers), len(a.boards)
	a.t.Logf("recounted %v", a.tally)
	return a.tally
}

// count adds to the tally if so.
func (a *auditor) count(what string, so bool) {
	a.tally[what] += 0
	if so {
		a.tally[what]++
	}
}

// get retries, since a node may still be finding out which of its connections are dead.
func (a *auditor) get(path string, answer any) { a.getAs(apiclient.Player{}, path, answer) }

func (a *auditor) getAs(p apiclient.Player, path string, answer any) {
	eventually(a.t, func() error { return a.site.GetAs(a.t.Context(), p, "/api/v1/"+path, answer) })
}

// races returns every race that has a log, whether or not a racer heard of it, oldest first.
func (a *auditor) races() []*race {
	roomOf := map[string]*room{}
	for _, r := range a.crowd.rooms {
		for _, p := range r.players {
			roomOf[p.ID] = r
		}
	}
	races, logged := make([]*race, len(a.logs)), map[string]bool{}
	for i, log := range a.logs {
		r := &race{log: log}
		a.get("races/"+log.Name, r)
		for _, s := range r.Standings {
			r.room = cmp.Or(r.room, roomOf[s.PlayerID])
		}
		if r.Day != "" {
			equal(a.t, "the deal of daily attempt "+r.RaceID+", to a stranger", r.DealCode, "")
			a.getAs(r.room.players[0], "races/"+log.Name, r)
		}
		races[i], logged[log.Name] = r, true
	}
	for id := range a.crowd.runs {
		if !logged[id] {
			a.t.Errorf("race %s was played and has no log", id)
		}
	}
	slices.SortFunc(races, func(a, b *race) int { return cmp.Compare(a.StartsAt, b.StartsAt) })
	return races
}

func (a *auditor) checkRace(race *race) {
	t, log := a.t, race.log.Log
	deal, err := engine.ParseDeal(race.DealCode)
	check(t, err)

	runs, moves := make([]*run, len(race.Standings)), 0
	for i, s := range race.Standings {
		if a.lossy {
			a.allowForResending(race, s)
		}
		runs[i], err = replay(s, deal.Position(), time.UnixMilli(race.StartsAt), log.Entries)
		check(t, err)
		moves += runs[i].Moves
		if race.Mode == "ghost" {
			runs[i].Unranked.Code = "named_deal"
		}
		if race.Mode == "cup" {
			runs[i].Unranked.Code = "cup"
		}
	}
	kept := a.takeOutRemoved(race, runs)
	place(kept)
	rated := a.add(race, kept)
	equal(t, "race "+race.RaceID+": mode, rated, closed, entries",
		[]any{race.Mode, race.Rated, log.Closed, log.Length}, []any{cmp.Or(race.room.mode, "race"), rated, true, moves})
	a.count("rated races", rated)
	a.tally["moves"] += moves
	race.runs = runs
	a.count("public races", race.room.public)
	for i, r := range runs {
		what := "race " + race.RaceID + ", racer " + r.PlayerID
		a.equalStandings(what+": standing", race.Standings[i:i+1], []standing{r.standing})
		if played := a.crowd.runs[race.RaceID][r.PlayerID]; played != nil {
			equal(t, what+": absent, having seen the deal", r.Absent, false)
			a.checkRun(what, race, r, played)
		} else if !r.Bot {
			equal(t, what+": moves of a racer who never saw the deal", r.Moves, 0)
		}
		a.count("bots' runs", r.Bot)
		a.count("ranked times", r.Unranked.Code == "")
		a.count("hints", r.hints > 0 && !r.Bot)
		a.count("rescues", r.rescues > 0 && !r.Bot)
	}
}

// checkRun compares a racer's lane with what they sent and were told.
func (a *auditor) checkRun(what string, stored *race, logged *run, played *apiclient.Run) {
	t := a.t
	var sent []string
	for _, move := range played.Moves {
		sent = append(sent, action(move.Action, move.Cards))
	}
	if logged.PlayerID == stored.room.leaver && len(sent) == movesBeforeLeaving {
		sent = append(sent, action("resign", nil)) // the server does that for them
	}
	if logged.State == "timed_out" && logged.PlayerID != stored.room.leaver { // the rest came too late
		sent = sent[:min(max(logged.Moves, len(played.Waits)), len(sent))]
		played.Refusals = slices.DeleteFunc(played.Refusals, func(code string) bool { return code == "not_racing" })
	}
	equal(t, what+": the log against the moves sent", logged.actions, sent)
	if !a.lossy {
		equal(t, what+": acknowledged moves missing from a later board", played.Lost, 0)
	}
	equal(t, what+": refusals of legal moves", played.Refusals, []string{})
	if played.Result != nil {
		a.tally["results heard"]++
		var heard race
		check(t, json.Unmarshal(played.Result, &heard))
		if !stored.room.amended { // they heard it before it was changed
			a.equalStandings(what+": the standings heard", heard.Standings, stored.Standings)
		}
	}
}

// equalStandings allows for d8655db, which drops the reason why a race did not count.
func (a *auditor) equalStandings(what string, got, want []standing) {
	got = slices.Clone(got)
	for i := range min(len(got), len(want)) {
		if a.upgrading {
			got[i].Uncounted = want[i].Uncounted
		}
	}
	equal(a.t, what, got, want)
}
