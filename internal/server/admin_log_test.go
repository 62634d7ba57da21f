package server_test

import (
	"fmt"
	"testing"
	"time"
)

func TestTheLogOffersUndoOnlyForWhatStillStands(t *testing.T) {
	inFakeTime(t, func(w *world) {
		ann, bo := w.a.guest("Ann"), w.a.guest("Bo")
		_, racers := w.race(exit, "Cy", "Di")
		for _, c := range racers {
			c.do("resign")
		}
		racers[0].await("result")
		race, cup := "races/"+racers[0].raceID, "cups/"+w.a.organise(ann, nil).ID
		act := func(path string, body obj) { w.a.as(moderator, "POST", "admin/"+path, body, 204) }
		// One entry a page, so that what supersedes an entry is always on another.
		logIs := func(want ...string) {
			w.t.Helper()
			var got []string
			for cursor, more := "", true; more; more = cursor != "" {
				page := w.b.admin("log?limit=1&cursor=" + cursor)
				for _, e := range page.Entries {
					got = append(got, fmt.Sprint(e.Action, " ", e.Undo.Path != ""))
				}
				cursor = page.NextCursor
			}
			equal(w.t, "the log's actions, and whether each can be undone", got, want)
		}

		for route, body := range map[string]obj{
			"ban": {"banned": false}, "boards": {"offBoards": false}, "moderator": {"moderator": false}, "free-name": {}, "reports": {"dismissed": true},
		} {
			act("players/"+ann.id+"/"+route, body)
		}
		act("players/"+ann.id+"/reports", obj{"dismissed": false})
		act(race+"/restore", obj{})
		act(cup+"/hide", obj{"hidden": false})
		logIs()

		act("players/"+ann.id+"/ban", obj{"banned": true})
		act("players/"+bo.id+"/ban", obj{"banned": true})
		act("players/"+bo.id+"/ban", obj{"banned": true})
		act("players/"+bo.id+"/boards", obj{"offBoards": true})
		act("players/"+ann.id+"/ban", obj{"banned": false})
		act(race+"/remove", obj{})
		act(race+"/restore", obj{"playerId": racers[0].id})
		act(race+"/restore", obj{"playerId": racers[1].id})
		logIs("restore_result true", "restore_result true", "remove_result false", "unban true", "take_off_boards true", "ban true", "ban false")
	}, withModerator)
}

func TestAForcedRenameTakesTheOldNameOutOfTitles(t *testing.T) {
	inFakeTime(t, func(w *world) {
		sly := w.a.guest("Sly")
		open := w.b.join(sly, w.a.makeRoom(sly, obj{"game": "exit", "title": "SLY's slyest room"}), "")
		empty := w.a.makeRoom(sly, obj{"game": "exit", "title": "Beat Sly"})
		others := w.a.makeRoom(w.a.guest("Ann"), obj{"game": "exit", "title": "Sly foxes"})
		cup := w.a.organise(sly, obj{"title": "The Sly cup", "description": "Run by Sly.", "pace": "live", "hostStarts": true})

		w.a.as(moderator, "POST", "admin/players/"+sly.id+"/rename", obj{"name": "Guest"}, 204)
		open.awaitRoom(func(r room) bool { return r.Title == "•••'s slyest room" })
		w.pass(2 * time.Second)
		equal(w.t, "an empty room's title", w.b.getRoom(empty).Title, "Beat •••")
		equal(w.t, "another player's title", w.b.getRoom(others).Title, "Sly foxes")
		shown := answer[struct {
			Cup struct{ Title, Description, RoomCode string }
		}](w.b, "GET", "/api/v1/cups/"+cup.ID, nil).Cup
		equal(w.t, "the cup", shown.Title+": "+shown.Description, "The ••• cup: Run by •••.")
		equal(w.t, "the cup's room", w.b.getRoom(shown.RoomCode).Title, "The ••• cup")
	}, withModerator)
}
