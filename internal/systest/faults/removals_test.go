package faults

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"

	"github.com/impatience-race/impatience/internal/testkit/apiclient"
)

// In these scenes the operator changes a rated race of three as soon as its racers have heard the result.

func (k *take) removeWinner() {
	raceID, winnerID := k.raceOfThree()
	for _, action := range []string{"remove", "restore", "remove"} {
		k.amend(raceID, action, object{"playerId": winnerID})
	}
}

func (k *take) removeAndRestore() {
	raceID, winnerID := k.raceOfThree()
	k.amend(raceID, "remove", object{"playerId": winnerID})
	k.amend(raceID, "remove", object{})
	k.amend(raceID, "restore", object{})
}

func (k *take) raceOfThree() (raceID, winnerID string) {
	r := k.openRoom(3, 1, true)
	r.amended = true
	var playing sync.WaitGroup
	for seat := range r.players {
		one := k.racer(r, seat, func(dice *rand.Rand, _ *room, solution []apiclient.Move) []apiclient.Move {
			return measured(dice, solution)
		})
		one.Finished = func(run *apiclient.Run) {
			var heard race
			if seat == 0 && json.Unmarshal(run.Result, &heard) == nil {
				raceID, winnerID = heard.RaceID, heard.Standings[0].PlayerID
			}
			k.finished(one.Player, run)
		}
		playing.Go(func() { k.race(k.ctx, one) })
	}
	playing.Wait()
	return raceID, winnerID
}

func (k *take) amend(raceID, action string, body object) {
	k.insist(func(ctx context.Context, site apiclient.Site) error {
		return site.Call(ctx, http.MethodPost, "/api/v1/admin/races/"+raceID+"/"+action, admin, body, nil)
	})
}

// takeOutRemoved returns the runs that are left to count, as if the others had not raced. A request that
// the operator gave up on can arrive after the next, so it takes from the site's answer who is removed.
func (a *auditor) takeOutRemoved(race *race, runs []*run) (kept []*run) {
	if !race.room.amended {
		return runs
	}
	for i, s := range race.Standings {
		if s.Unranked.Code != "removed" {
			kept = append(kept, runs[i])
		}
	}
	for _, r := range runs {
		if !slices.Contains(kept, r) {
			r.Place, r.Unranked.Code = len(kept)+1, "removed"
			a.careers[r.PlayerID] = &career{races: []string{race.RaceID}} // it was their only race
		}
	}
	a.count("races with a result removed", len(kept) < len(runs))
	a.count("races restored", len(kept) == len(runs))
	return kept
}

// winnerOf returns who is alone in first place, having had a rival, or "".
func winnerOf(race *race) string {
	first := slices.DeleteFunc(slices.Clone(race.runs), func(r *run) bool { return r.Place > 1 || r.Unranked.Code == "removed" })
	if len(race.runs) < 2 || len(first) != 1 {
		return ""
	}
	return first[0].PlayerID
}
