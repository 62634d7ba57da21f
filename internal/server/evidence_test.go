package server_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/store/keys"
)

// solveEvenly clears a solo game in 13 s, waits for it to be weighed, and returns its id.
func (w *world) solveEvenly(g guest) string {
	c := w.a.alone(g, "solo", exit)
	defer c.hangUp()
	for _, play := range c.solution() {
		time.Sleep(time.Second / 2)
		c.play(play)
	}
	raceID := c.await("result").RaceID
	time.Sleep(2 * time.Second)
	return raceID
}

func (w *world) evidenceOn(g guest) string {
	return answer[struct{ Evidence string }](w.b, "GET", "/api/v1/admin/players/"+g.id, nil, moderator.auth()...).Evidence
}

func TestAPacedSolverReachesTheQueueAndNothingElseHappensToThem(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t, cheat := w.t, w.a.guest("Cheat")
		var races []string
		for len(w.b.admin("reports").Reports) == 0 {
			if races = append(races, w.solveEvenly(cheat)); len(races) > 40 {
				t.Fatalf("not flagged: %s", w.evidenceOn(cheat))
			}
		}
		flagged := w.b.admin("reports").Reports[0]
		item := flagged.Items[0]
		equal(t, "the case", []any{flagged.Player.Name, flagged.Reason, flagged.Banned, flagged.OffBoards, len(flagged.Items)}, []any{"Cheat", "cheating", false, false, 1})
		for _, words := range []string{"they made 0.", "0.5 s a play, at a machine-even pace", "not proof"} {
			equal(t, item.Text+" says "+words, strings.Contains(item.Text, words), true)
		}
		equal(t, "its first replay", w.b.call("GET", "/api/v1/races/"+item.RaceIDs[0], nil).status, 200)
		equal(t, "the board", namesOn(w.b.board("exit/fastest")), []string{"Cheat"})
	}, withModerator)
}

func TestEvidenceFollowsRemovalsOutlastsLogsAndGoesWithThePlayer(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t, ann := w.t, w.a.guest("Ann")
		failed := w.a.alone(ann, "solo", exit)
		failed.advance(2)
		failed.do("resign")
		failed.await("result")
		failed.hangUp()
		time.Sleep(2 * time.Second)
		equal(t, "the evidence before a ranked run", w.evidenceOn(ann), "")

		cleared := w.solveEvenly(ann)
		weighs := func(when, runs string) {
			t.Helper()
			words := w.evidenceOn(ann)
			equal(t, fmt.Sprintf("%s, %q is about %s", when, words, runs), strings.HasPrefix(words, "In their last "+runs+" they"), true)
		}
		weighs("after one", "2 runs")
		w.a.as(moderator, "POST", "admin/races/"+cleared+"/remove", obj{"playerId": ann.id}, 204)
		weighs("once it is removed", "1 run")
		w.passIdly(40 * 24 * time.Hour)
		w.a.as(moderator, "POST", "admin/races/"+cleared+"/restore", obj{"playerId": ann.id}, 204)
		weighs("restored after its log has expired", "2 runs")

		data := answer[struct{ Evidence []struct{ RaceID string } }](w.b, "GET", "/api/v1/me/data", nil, ann.auth()...)
		equal(t, "the download", []any{len(data.Evidence), data.Evidence[0].RaceID}, []any{2, cleared})

		// The job for this run finds her gone.
		w.setTime(ann, 20*time.Second)
		w.a.as(ann, "DELETE", "me", nil, 204)
		time.Sleep(2 * time.Second)
		stored, err := w.open().GetMany(t.Context(), []string{keys.Evidence.Prefix + ann.id})
		check(t, err)
		_, jobs, err := w.open().Range(t.Context(), keys.DueEvidence, 0, 1)
		check(t, err)
		equal(t, "bytes and jobs left", []int{len(stored[0].Value), jobs}, []int{0, 0})
	}, withModerator)
}
