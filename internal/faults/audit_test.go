package faults

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/racer"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/redisstore"
)

// race is a finished race as the API gives it.
type race struct {
	RaceID, Game, DealCode string
	Rated                  bool
	StartsAt               int64
	Standings              []standing
}

// auditor compares three accounts of the same races: the logs in Redis, what the
// racers did and heard, and what the site now says.
type auditor struct {
	*ledger
	t     *testing.T
	crowd *crowd
	site  racer.Site
	store store.Store
	redis *redis.Client

	moves, results int
}

// audit checks every promise once the crowd has left, and returns how many times were ranked.
func audit(t *testing.T, f *fleet, c *crowd) int {
	t.Helper()
	s, err := redisstore.Open(t.Context(), f.redis.URL(), slog.New(slog.DiscardHandler))
	check(t, err)
	defer s.Close()
	client := redis.NewClient(&redis.Options{Addr: f.redis.Addr(), DisableIdentity: true, ReadTimeout: patience})
	defer client.Close()
	f.cutAll()
	a := &auditor{ledger: newLedger(), t: t, crowd: c, site: f.site(0), store: s, redis: client}

	races := a.races()
	for _, race := range races {
		a.checkRace(race)
	}
	for _, room := range c.rooms {
		a.checkRoom(room, races)
	}
	for board := range a.boards {
		a.checkBoard(board)
	}
	a.checkRetention(races)
	t.Logf("recounted %d races, %d moves, %d results heard, %d ranked times, %d profiles and %d boards",
		len(races), a.moves, a.results, a.ranked, len(a.careers), len(a.boards))
	return a.ranked
}

// get retries, since a node may still be finding out which of its connections are dead.
func (a *auditor) get(path string, answer any) {
	eventually(a.t, func() error { return a.site.Get(a.t.Context(), "/api/v1/"+path, answer) })
}

// races returns every race that has a log, whether or not a racer heard of it, oldest first.
func (a *auditor) races() []*race {
	keys, err := a.redis.Keys(a.t.Context(), "imp:{log:*}:head").Result()
	check(a.t, err)
	races := make([]*race, len(keys))
	for i, key := range keys {
		a.get("races/"+strings.TrimSuffix(strings.TrimPrefix(key, "imp:{log:"), "}:head"), &races[i])
	}
	for id := range a.crowd.runs {
		if !slices.Contains(keys, "imp:{log:"+id+"}:head") {
			a.t.Errorf("race %s was played and has no log", id)
		}
	}
	slices.SortFunc(races, func(a, b *race) int { return cmp.Compare(a.StartsAt, b.StartsAt) })
	return races
}

func (a *auditor) checkRace(race *race) {
	t := a.t
	log, err := a.store.ReadLog(t.Context(), race.RaceID, 0)
	check(t, err)
	deal, err := engine.ParseDeal(race.DealCode)
	check(t, err)

	runs, moves := make([]*run, len(race.Standings)), 0
	for i, s := range race.Standings {
		runs[i], err = replay(s.PlayerID, deal.Position(), time.UnixMilli(race.StartsAt), log.Entries)
		check(t, err)
		moves += runs[i].Moves
	}
	a.moves += moves
	equal(t, "race "+race.RaceID+": rated, closed, entries", []any{race.Rated, log.Closed, log.Length}, []any{true, true, moves})
	place(runs)
	a.add(race, runs)
	for i, r := range runs {
		what := fmt.Sprintf("race %s, racer %s", race.RaceID, r.PlayerID)
		equal(t, what+": standing", race.Standings[i], r.standing)
		if played := a.crowd.runs[race.RaceID][r.PlayerID]; played != nil {
			a.checkRun(what, race, r, played)
		} else {
			equal(t, what+": moves of a racer who never saw the deal", r.Moves, 0)
		}
	}
}

// checkRun compares a racer's lane with what they sent and were told.
func (a *auditor) checkRun(what string, stored *race, logged *run, played *racer.Run) {
	t := a.t
	var sent []string
	for _, move := range played.Moves {
		sent = append(sent, action(move.Action, move.Cards))
	}
	if logged.State == "timed_out" { // the rest came too late
		sent = sent[:min(max(logged.Moves, len(played.Waits)), len(sent))]
		played.Refusals = slices.DeleteFunc(played.Refusals, func(code string) bool { return code == "not_racing" })
	}
	equal(t, what+": the log against the moves sent", logged.actions, sent)
	equal(t, what+": acknowledged moves missing from a later board", played.Lost, 0)
	equal(t, what+": refusals of legal moves", played.Refusals, []string{})
	if played.Result != nil {
		a.results++
		var heard race
		check(t, json.Unmarshal(played.Result, &heard))
		equal(t, what+": the standings heard", heard.Standings, stored.Standings)
	}
}

func (a *auditor) checkRoom(r *room, races []*race) {
	t := a.t
	held, wins := 0, map[string]int{}
	for _, race := range races {
		first := race.Standings[0].PlayerID
		if slices.ContainsFunc(r.players, func(p racer.Player) bool { return p.ID == first }) {
			if held++; race.Standings[1].Place > 1 {
				wins[first]++
			}
		}
	}
	var answer struct {
		Room struct {
			Series struct {
				Races int
				Wins  []struct {
					PlayerID string
					Wins     int
				}
			}
		}
	}
	a.get("rooms/"+r.code, &answer)
	tally := map[string]int{}
	for _, w := range answer.Room.Series.Wins {
		tally[w.PlayerID] = w.Wins
	}
	equal(t, "room "+r.code+": races logged, races counted, wins", []any{held, answer.Room.Series.Races, tally}, []any{r.races, r.races, wins})

	for _, player := range r.players {
		want := cmp.Or(a.careers[player.ID], &career{})
		var profile struct{ Stats map[string]stats }
		a.get("players/"+player.ID, &profile)
		equal(t, "statistics of "+player.ID, profile.Stats[r.settings.Game], want.stats)
		var history []string
		for _, line := range a.list("players/" + player.ID + "/races?") {
			history = append(history, line.RaceID)
		}
		equal(t, "history of "+player.ID, history, want.races)
	}
}

// list returns every page of a board or a history.
func (a *auditor) list(route string) []entry {
	var all []entry
	for cursor := "0"; cursor != ""; {
		var page struct {
			Entries, Races []entry
			NextCursor     string
		}
		a.get(route+"&cursor="+cursor, &page)
		all, cursor = slices.Concat(all, page.Entries, page.Races), page.NextCursor
	}
	return all
}

func (a *auditor) checkBoard(board string) {
	rows := a.list("leaderboards/" + board)
	if strings.HasSuffix(board, "week") && !thisWeek().Equal(a.week) {
		return // the week turned during the audit, and the route now gives the new one
	}
	sign := int64(1)
	if strings.Contains(board, "/rating") || strings.Contains(board, "/victories") {
		sign = -1
	}
	inOrder := slices.IsSortedFunc(rows, func(a, b entry) int {
		return cmp.Or(cmp.Compare(sign*a.Value, sign*b.Value), cmp.Compare(a.At, b.At))
	})
	equal(a.t, board+" is in order", inOrder, true)
	slices.SortFunc(rows, byPlayer)
	equal(a.t, board, rows, a.rows(board))
}

// checkRetention checks that the logs kept for good are those of personal bests.
func (a *auditor) checkRetention(races []*race) {
	best := map[string]bool{}
	for _, c := range a.careers {
		best[c.personalBestIn] = true
	}
	for _, race := range races {
		life, err := a.redis.TTL(a.t.Context(), "imp:{log:"+race.RaceID+"}:head").Result()
		check(a.t, err)
		equal(a.t, "race "+race.RaceID+" is kept for good", life < 0, best[race.RaceID])
	}
}
