package faults

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/impatience-race/impatience/internal/testkit/apiclient"
)

// This file audits what each scene must leave behind, beyond what any race must.

// ghost is the run that a ghost race is against, as the protocol spells it.
type ghost struct {
	RaceID, PlayerID, State string
	BestLeft                int
	TimeMs                  int64
}

// checkScene runs before the boards are checked, since it takes people off the ledger's.
func (a *auditor) checkScene(r *room, races []*race) {
	if r.scene == "" {
		return
	}
	a.tally[r.scene]++
	switch {
	case r.public:
		a.checkMatched(r, races)
	case r.cup != nil:
		a.checkCup(r, races)
	case r.ghostOf != "":
		a.checkGhost(r, races)
	case r.banned, r.deleted:
		for _, board := range a.boards {
			delete(board, r.leaver)
		}
	}
	if r.deleted {
		eventually(a.t, func() error {
			err := a.site.Get(a.t.Context(), "/api/v1/players/"+r.leaver, nil)
			return expect(apiclient.Status(err) == http.StatusNotFound, "a deleted player's profile gave %v", err)
		})
	}
}

// checkMatched checks that one press of Play now, however often it was sent, made for one race.
func (a *auditor) checkMatched(r *room, races []*race) {
	id, raced := r.players[0].ID, []string{}
	for _, race := range races {
		switch i := slices.IndexFunc(race.runs, func(run *run) bool { return run.PlayerID == id }); {
		case i < 0:
		case race.runs[i].Absent: // a press that the player had given up on got through after all
			a.tally["quick matches that held a second seat"]++
		default:
			raced = append(raced, race.Game)
			a.tally["quick matches that met someone"] += min(len(present(race.runs))-1, 1)
		}
	}
	equal(a.t, "the races that quick match gave "+id, raced, []string{r.settings.Game})
}

// checkGhost checks that each attempt was against the run asked for, and that its challenge lists the best.
func (a *auditor) checkGhost(r *room, races []*race) {
	source := races[slices.IndexFunc(races, func(race *race) bool { return race.RaceID == r.ghostOf })]
	rival := source.runs[0]
	var attempts []ghost
	for _, race := range races {
		if race.room != r {
			continue
		}
		equal(a.t, "race "+race.RaceID+": the deal and the ghost", []any{race.DealCode, race.Ghost},
			[]any{source.DealCode, ghost{source.RaceID, rival.PlayerID, rival.State, rival.BestLeft, rival.TimeMs}})
		if run := race.runs[0]; !run.tooFast() {
			attempts = append(attempts, ghost{race.RaceID, "", run.State, run.BestLeft, run.TimeMs})
		}
	}
	best := slices.MinFunc(attempts, func(a, b ghost) int {
		return cmp.Or(cmp.Compare(a.BestLeft, b.BestLeft), cmp.Compare(a.TimeMs, b.TimeMs))
	})
	var challenge struct{ Attempts []ghost }
	a.get("races/"+source.RaceID+"/challenges/"+rival.PlayerID, &challenge)
	equal(a.t, "the attempts at the ghost of "+source.RaceID, challenge.Attempts, []ghost{best})
}
