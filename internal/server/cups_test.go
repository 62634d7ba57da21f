package server_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/store/testbed"
)

func TestBadCupsAreRefusedWithTheCause(t *testing.T) {
	inFakeTime(t, func(w *world) {
		ann := w.a.guest("Ann")
		in := func(d time.Duration) int64 { return w.now().Add(d).UnixMilli() }
		const day = 24 * time.Hour
		for _, c := range []struct {
			changes obj
			says    string
		}{
			{obj{"title": " "}, "title"},
			{obj{"title": strings.Repeat("x", 41)}, "40 characters"},
			{obj{"description": strings.Repeat("x", 501)}, "500 characters"},
			{obj{"pace": nil}, "pace"},
			{obj{"pace": "slow"}, "slow"},
			{obj{"rounds": []obj{}}, "1 to 20 rounds"},
			{obj{"rounds": slices.Repeat([]obj{{"game": "exit"}}, 21)}, "not 21"},
			{obj{"rounds": []obj{{"game": "exit"}, {"game": "snap"}}}, "Round 2"},
			{obj{"difficulty": "cruel"}, "cruel"},
			{obj{"seats": 1001}, "1 to 1000 seats"},
			{obj{"pace": "live", "seats": 101}, "1 to 100 seats"},
			{obj{"pace": "live", "breakS": 0}, "break"},
			{obj{"pace": "live", "finishWindowS": 301}, "finish window"},
			{obj{"timeLimitS": 29}, "time limit"},
			{obj{"dealCode": "exit-1"}, "dealCode"},
			{obj{"format": "knockout"}, "Only a live cup"},
			{obj{"rated": true}, "rated"},
			{obj{"teams": 1}, "2 to 8 teams"},
			{obj{"teams": 1 << 40}, "2 to 8 teams"},
			{obj{"teams": []string{"Red", " red"}}, "Two teams"},
			{obj{"teams": "two"}, "teams"},
			{obj{"startsAt": in(-time.Hour)}, "in the past"},
			{obj{"startsAt": w.now().Unix()}, "1970"},
			{obj{"startsAt": in(367 * day)}, "more than a year"},
			{obj{"startsAt": "2000-02-30T12:00"}, "startsAt"},
			{obj{"startsAt": "0001-01-01T00:00:00Z"}, "startsAt"},
			{obj{"startsAt": 1e300}, "startsAt"},
			{obj{"startsAt": "2000-03-26T01:30", "timeZone": "Europe/London"}, "skips"},
			{obj{"startsAt": in(day), "endsAt": in(day)}, "must be after the start"},
			{obj{"endsAt": in(91 * day)}, "90 days"},
			{obj{"pace": "live", "endsAt": in(day)}, "last round"},
			{obj{"timeZone": "Mars/Olympus"}, "not a time zone"},
			{obj{"timeZone": "Local"}, "not a time zone"},
			{obj{"repeat": "monthly"}, "monthly"},
			{obj{"repeat": "daily", "endsAt": in(2 * day)}, "start of the next"},
			{obj{"pace": "live", "repeat": "weekly"}, "startsAt"},
		} {
			contains(w.t, fmt.Sprint(c.changes), string(w.a.as(ann, "POST", "cups", cupBody(c.changes), 400).body), c.says)
		}
		equal(w.t, "cups made", w.a.cupTitles(ann, "me/cups"), "")
		w.a.as(guest{}, "POST", "cups", cupBody(nil), 401)

		want := time.Date(2000, 7, 1, 18, 30, 0, 0, time.UTC).UnixMilli()
		for _, typed := range []any{want, "2000-07-01T18:30:00Z", "2000-07-01T20:30+02:00", " 2000-07-01 19:30 "} {
			equal(w.t, fmt.Sprint(typed), w.a.organise(ann, obj{"pace": " Live", "startsAt": typed, "timeZone": "Europe/London"}).StartsAt, want)
		}
		for range 46 {
			w.a.organise(ann, nil)
		}
		contains(w.t, "one too many", string(w.a.as(ann, "POST", "cups", cupBody(nil), 409).body), "50 cups")
	})
}

func TestACupsTableFollowsItsResultsOnEveryNode(t *testing.T) {
	inFakeTime(t, func(w *world) {
		host, ann, bo, cy := w.a.guest("Host"), w.a.guest("Ann"), w.b.guest("=1+1"), w.a.guest("Cy")
		id := w.a.organise(host, obj{"rounds": []obj{{"game": "fourteen"}, {"game": "exit"}}, "teams": []string{"Red", "Blue"}}).ID
		cup, page := "cups/"+id, w.b.followCup(strings.ToUpper(id))
		changes := func(want string) {
			w.t.Helper()
			w.within(time.Second, want, page.comesToList(want))
			w.a.tableIs(id, want)
		}
		w.a.as(ann, "POST", cup+"/entries", obj{"team": "blue"}, 200)
		w.a.as(cy, "POST", cup+"/entries", nil, 200)
		changes("1 Ann 0, 1 Cy 0")
		w.a.as(cy, "DELETE", cup+"/entries", nil, 204)
		best := w.runRound(ann, id, 1, 3)
		w.runRound(bo, id, 1, 2)
		w.runRound(cy, id, 1, 1)
		w.runRound(bo, id, 2, 2)
		w.runRound(cy, id, 2, 1)
		const asRaced = "1 Ann 2, 1 =1+1 2, 3 Cy 0"
		changes(asRaced)
		mine := w.b.cupPage(ann, cup+"?limit=2")
		equal(w.t, "a page", fmt.Sprint(mine, mine.NextCursor, mine.You, mine.Teams), "1 Ann 2, 1 =1+1 22{true [{true} {false}]} [{Blue 2} {Red 1}]")
		contains(w.t, "the CSV", string(w.b.as(guest{}, "GET", cup+"/standings.csv", nil, 200).body), "\r\n1,'=1+1,2,0,0.000,1,1,Red,")

		w.a.as(ann, "PUT", cup+"/rounds/1/void", nil, 403)
		w.a.as(host, "PUT", cup+"/rounds/3/void", nil, 404)
		w.a.as(host, "POST", cup+"/cancel", nil, 409)
		w.a.as(host, "PUT", cup+"/rounds/1/void", nil, 204)
		changes("1 =1+1 1, 2 Ann 0, 2 Cy 0")
		w.a.as(host, "DELETE", cup+"/rounds/1/void", nil, 204)
		w.a.as(host, "PUT", cup+"/disqualified/"+ann.id, nil, 204)
		changes("1 =1+1 2, 2 Cy 0, 3 Ann 0")
		w.a.as(ann, "POST", cup+"/rounds/2/attempt", nil, 403)
		w.a.as(host, "DELETE", cup+"/disqualified/"+ann.id, nil, 204)
		changes(asRaced)

		w.wakeAt(w.now().Add(40 * 24 * time.Hour))
		equal(w.t, "the news", w.a.cupNews(ann), "cup_finished Friday")
		contains(w.t, "a replay after 40 days", string(w.a.as(guest{}, "GET", "races/"+best, nil, 200).body), `"moves":[{`)
		w.a.as(moderator, "POST", "admin/races/"+best+"/remove", obj{}, 204)
		w.b.tableIs(id, "1 =1+1 2, 2 Ann 0, 2 Cy 0")
		equal(w.t, "the winners", w.b.cupPage(ann, cup).Cup.Winners, []person{{bo.id, "=1+1"}})
		w.a.as(moderator, "POST", "admin/races/"+best+"/restore", obj{}, 204)
		w.b.tableIs(id, asRaced)
	}, withModerator)
}

func TestALargeTableThatANodeHasCachedFollowsChangesOnAnother(t *testing.T) {
	inFakeTime(t, func(w *world) {
		var guests []guest
		id := w.a.organise(w.a.guest("Host"), obj{"rounds": slices.Repeat([]obj{{"game": "fourteen"}}, 20)}).ID
		for i, name := range strings.Fields("A B C D E") {
			guests = append(guests, w.a.guest(name))
			w.a.as(guests[i], "POST", "cups/"+id+"/entries", nil, 200)
		}
		w.runRound(guests[0], id, 20, 2)
		w.b.tableIs(id, "1 A 0, 1 B 0, 1 C 0, 1 D 0, 1 E 0")
		best := w.runRound(guests[4], id, 20, 4)
		w.a.as(guests[4], "PATCH", "me", obj{"name": "Eve"}, 200)
		w.b.tableIs(id, "1 Eve 1, 2 A 0, 2 B 0, 2 C 0, 2 D 0")
		w.a.as(moderator, "POST", "admin/races/"+best+"/remove", obj{}, 204)
		w.b.tableIs(id, "1 A 0, 1 B 0, 1 C 0, 1 D 0, 1 Eve 0")
	}, withModerator)
}

func TestACrowdEnteringOnTwoNodesFillsTheSeatsExactly(t *testing.T) {
	onBothStores(t, func(w *world) {
		id := w.a.organise(w.a.guest("Host"), obj{"pace": "live", "seats": 12}).ID
		statuses := make([]int, 16)
		var entering sync.WaitGroup
		for i := range statuses {
			g := w.a.guest(fmt.Sprint("Guest ", i))
			entering.Go(func() { statuses[i] = w.on(i).call("POST", "/api/v1/cups/"+id+"/entries", nil, g.auth()...).status })
		}
		entering.Wait()
		slices.Sort(statuses)
		equal(w.t, "those let in", slices.Index(statuses, 409), 12)
		equal(w.t, "rows", len(w.b.cupPage(guest{}, "cups/"+id).Standings), 12)
	})
}

func TestEntrantsHearOfACupFromInvitationToCancellation(t *testing.T) {
	inFakeTime(t, func(w *world) {
		host, ann := w.a.guest("Host"), w.b.guest("Ann")
		w.befriend(host, ann)
		start := w.now().Add(48 * time.Hour)
		made := w.a.organise(host, obj{"pace": "live", "startsAt": start.UnixMilli(), "public": true})
		cup := "cups/" + made.ID
		w.a.as(host, "POST", "invitations", obj{"playerId": ann.id, "cupId": made.ID}, 201)
		equal(w.t, "invited", w.b.cupNews(ann), "invitation Friday Host")
		w.b.as(ann, "POST", cup+"/entries", nil, 200)

		start = start.Add(time.Hour)
		w.a.as(ann, "PATCH", cup, obj{"title": "Mine"}, 403)
		w.a.as(host, "PATCH", cup, obj{"title": "Lost", "pace": "anytime"}, 400)
		w.a.as(host, "PATCH", cup, obj{"title": "<b>Late</b>", "startsAt": start.UnixMilli(), "seats": 9}, 200)
		equal(w.t, "moved", w.b.cupNews(ann)+w.b.cupNews(host), "cup_moved <b>Late</b>")
		room := w.b.getRoom(made.RoomCode)
		equal(w.t, "the room", []any{room.Title, room.Seats, room.AutoStartAt}, []any{"<b>Late</b>", 9, start.UnixMilli()})
		preview := string(w.a.call("GET", "/"+cup, nil).body)
		contains(w.t, "the preview", preview, "&lt;b&gt;Late&lt;/b&gt;")
		contains(w.t, "the preview", preview, "Starts on Monday 3 January at 01:00 UTC.")
		contains(w.t, "the calendar", string(w.a.as(guest{}, "GET", cup+"/calendar.ics", nil, 200).body), "DTSTART:20000103T010000Z")

		w.wakeAt(start.Add(-10 * time.Minute))
		equal(w.t, "reminded", w.b.cupNews(ann), "cup_reminder <b>Late</b>")
		equal(w.t, "public cups", w.b.cupTitles(guest{}, "cups"), "<b>Late</b>")
		w.a.as(host, "POST", cup+"/cancel", nil, 200)
		equal(w.t, "cancelled", w.b.cupNews(ann), "cup_cancelled <b>Late</b>")
		equal(w.t, "public cups", w.b.cupTitles(guest{}, "cups"), "")
		w.a.as(host, "POST", "invitations", obj{"playerId": ann.id, "cupId": made.ID}, 409)
		equal(w.t, "a page for no cup", w.a.call("GET", "/cups/none", nil).status, 404)
	})
}

func TestADuelEndsWhenBothHaveRun(t *testing.T) {
	inFakeTime(t, func(w *world) {
		ann, bo, cy := w.a.guest("Ann"), w.b.guest("Bo"), w.a.guest("Cy")
		challenge := func() string {
			return answer[cupPage](w.a, "POST", "/api/v1/duels", obj{"playerId": bo.id, "game": "fourteen"}, ann.auth()...).Cup.ID
		}
		w.a.as(ann, "POST", "duels", obj{"playerId": bo.id}, 403)
		w.befriend(ann, bo)
		id := challenge()
		equal(w.t, "the players", w.b.cupPage(cy, "cups/"+id).Cup.Duellists, []person{{ann.id, "Ann"}, {bo.id, "Bo"}})
		equal(w.t, "a second tap", challenge(), id)
		w.a.as(cy, "POST", "cups/"+id+"/rounds/1/attempt", nil, 403)
		w.a.as(ann, "PUT", "cups/"+id+"/disqualified/"+bo.id, nil, 403)
		w.runRound(ann, id, 1, 1)
		w.a.as(ann, "POST", "cups/"+id+"/cancel", nil, 409)

		w.passIdly(6 * 24 * time.Hour)
		equal(w.t, "the challenge", w.b.cupNews(bo), "duel Duel Ann")
		w.runRound(bo, id, 1, 2)
		equal(w.t, "the results", w.a.cupNews(ann)+"; "+w.a.cupNews(bo), "duel_result Duel Bo lost; duel_result Duel Ann won")
		equal(w.t, "the state", w.a.cupPage(cy, "cups/"+id).Cup.State, "finished")

		id = challenge()
		w.runRound(ann, id, 1, 1)
		w.b.as(bo, "POST", "cups/"+id+"/cancel", nil, 200)
		equal(w.t, "declined", w.a.cupNews(ann)+"; "+w.a.cupNews(bo), "cup_cancelled Duel Bo, duel_result Duel Bo lost; duel_result Duel Ann won")
	})
}

func TestAWeeklyCupKeepsItsLocalTimeAcrossAChangeOfClocks(t *testing.T) {
	inFakeTime(t, func(w *world) {
		host, ann, bo := w.a.guest("Host"), w.a.guest("Ann"), w.b.guest("Bo")
		first := w.a.organise(host, obj{"pace": "live", "repeat": "weekly", "timeZone": "Europe/London", "startsAt": "2000-03-24T19:30"})
		current := func() shownCup {
			link := w.b.call("GET", "/series/"+first.ID, nil)
			_, id, _ := strings.Cut(string(link.body), site+"/cups/")
			return w.a.cupPage(guest{}, "cups/"+id[:strings.IndexByte(id, '"')]).Cup
		}
		var starts []string
		for week := range 5 {
			cup := current()
			start := time.UnixMilli(cup.StartsAt).UTC()
			starts = append(starts, start.Format("Jan 2 15:04"))
			w.wakeAt(start.Add(-5 * time.Second))
			if week >= 2 {
				w.pass(time.Minute)
				continue
			}
			racers := []*client{w.a.join(ann, cup.RoomCode, ""), w.b.join(bo, cup.RoomCode, "")}
			equal(w.t, "the deal's time", racers[0].awaitPhase("countdown").Race.StartsAt, start.Add(w.config.Countdown).UnixMilli())
			racers[0].awaitBoard()
			racers[1].awaitBoard()
			racers[0].clear()
			racers[1].do("resign")
			racers[0].await("result")
			w.pass(time.Second) // the room hears of the cup's end before the inboxes do
			contains(w.t, "the news", w.b.cupNews(bo), "cup_next Friday, cup_finished Friday")
		}
		equal(w.t, "the starts, in UTC", starts, []string{"Mar 24 19:30", "Mar 31 18:30", "Apr 7 18:30", "Apr 14 18:30", "Apr 21 18:30"})
		last := current()
		equal(w.t, "after three that nobody raced", []string{last.ID, last.State, last.Repeat}, []string{first.ID + "-5", "finished", ""})
		equal(w.t, "the season", w.b.cupPage(guest{}, "series/"+first.ID).String(), "1 Ann 4, 2 Bo 0")
		w.b.as(guest{}, "GET", "series/"+first.ID+"?season=2", nil, 404)
	})
}

func TestACupIsFinishedAndRepeatedWhicheverWriteFails(t *testing.T) {
	for _, broken := range []string{keys.CupRuns.Prefix, keys.Cup.Prefix, keys.CupSeries.Prefix, keys.Inbox.Prefix} {
		t.Run(strings.TrimSuffix(broken, "/"), func(t *testing.T) {
			inFakeTime(t, func(w *world) {
				ann := w.a.guest("Ann")
				id := w.a.organise(ann, obj{"seats": 1, "repeat": "daily"}).ID
				w.a.stop()
				w.b.stop()
				st := &testbed.Faulty{Store: w.open()}
				dying := w.newNode(st)
				c := dying.join(ann, answer[message](dying, "POST", "/api/v1/cups/"+id+"/rounds/1/attempt", nil, ann.auth()...).Room.Code, "")
				c.awaitBoard()
				st.BreakWrites(func(key string) error {
					if strings.HasPrefix(key, broken) {
						return testbed.ErrAway
					}
					return nil
				})
				c.clear()
				w.pass(time.Second)
				dying.stop()

				w.wakeAt(w.now().Add(time.Minute))
				equal(w.t, "the news", w.a.cupNews(ann), "cup_next Friday, cup_finished Friday")
				equal(w.t, "the cups", w.b.cupTitles(ann, "me/cups"), "Friday, Friday")
				equal(w.t, "the season", w.b.cupPage(ann, "series/"+id).String(), "1 Ann 1")
				w.a.as(ann, "PATCH", "cups/"+id, obj{"repeat": ""}, 200)
				equal(w.t, "the next one repeats", w.b.cupPage(ann, "cups/"+id+"-2").Cup.Repeat, "")
			})
		})
	}
}

func TestABanHidesTheOrganisersCupsUntilItIsLifted(t *testing.T) {
	inFakeTime(t, func(w *world) {
		host, ann, stranger := w.a.guest("Host"), w.a.guest("Ann"), guest{}
		rude := w.a.organise(host, obj{"title": "Rude", "description": "Rude", "public": true}).ID
		worse := w.a.organise(host, obj{"title": "Worse", "public": true}).ID
		w.a.as(moderator, "POST", "admin/cups/"+worse+"/hide", obj{"hidden": true}, 204)
		w.pass(time.Second)
		entered := w.a.organise(ann, obj{"title": "Fine", "public": true}).ID
		w.a.as(host, "POST", "cups/"+entered+"/entries", nil, 200)

		w.a.as(moderator, "POST", "admin/players/"+host.id+"/ban", obj{"banned": true}, 204)
		equal(w.t, "listed while banned", w.b.cupTitles(stranger, "cups"), "Fine")
		for _, path := range []string{"/cups/ID", "/api/v1/cups/ID", "/api/v1/cups/ID/calendar.ics", "/api/v1/series/ID"} {
			r := w.b.call("GET", strings.Replace(path, "ID", rude, 1), nil)
			equal(w.t, path, fmt.Sprint(r.status, strings.Contains(string(r.body), "Rude")), "200 false")
		}

		w.a.as(moderator, "POST", "admin/players/"+host.id+"/ban", obj{"banned": false}, 204)
		equal(w.t, "listed afterwards", w.b.cupTitles(stranger, "cups"), "Rude, Fine")
	}, withModerator)
}

func TestListsKeepBackPrivateAndHiddenCups(t *testing.T) {
	inFakeTime(t, func(w *world) {
		host, ann, stranger := w.a.guest("Host"), w.a.guest("Ann"), guest{}
		ids := map[string]string{}
		for _, title := range []string{"Done", "Private", "Rude"} {
			ids[title] = w.a.organise(host, obj{"title": title, "description": title, "public": title == "Rude", "seats": 1}).ID
			w.b.as(ann, "POST", "cups/"+ids[title]+"/entries", nil, 200)
			w.pass(time.Second)
		}
		w.runRound(ann, ids["Done"], 1, 1)
		profile := "players/" + ann.id + "/cups"
		equal(w.t, "her own", w.a.cupTitles(ann, "me/cups"), "Private, Rude, Done")
		equal(w.t, "to the organiser", w.a.cupTitles(host, profile), "Private, Rude, Done")
		equal(w.t, "to a stranger", w.a.cupTitles(stranger, profile), "Rude, Done")
		equal(w.t, "her download", w.a.cupTitles(ann, "me/data"), "Private, Rude, Done")

		w.a.as(moderator, "POST", "admin/cups/"+ids["Rude"]+"/hide", obj{"hidden": true}, 204)
		equal(w.t, "hidden", w.b.cupTitles(stranger, profile)+w.b.cupTitles(stranger, "cups"), "Done")
		for _, path := range []string{"/cups/ID", "/api/v1/cups/ID", "/api/v1/cups/ID/calendar.ics", "/api/v1/series/ID"} {
			r := w.b.call("GET", strings.Replace(path, "ID", ids["Rude"], 1), nil)
			equal(w.t, path, fmt.Sprint(r.status, strings.Contains(string(r.body), "Rude")), "200 false")
		}
		w.a.as(moderator, "POST", "admin/cups/"+ids["Rude"]+"/hide", obj{"hidden": false}, 204)
		equal(w.t, "shown again", w.b.cupTitles(stranger, "cups"), "Rude")

		w.a.as(ann, "DELETE", "me", nil, 204)
		w.b.tableIs(ids["Done"], "1 Deleted player 0")
		w.b.tableIs(ids["Private"], "")
		w.a.as(host, "DELETE", "me", nil, 204)
		equal(w.t, "a deleted organiser's cup", w.b.cupPage(stranger, "cups/"+ids["Rude"]).Cup.State, "cancelled")
		for _, g := range []guest{ann, host} {
			_, size, err := w.open().Range(w.t.Context(), keys.PlayerCups+g.id, 0, 1)
			check(w.t, err)
			equal(w.t, "cups listed for the deleted", size, 0)
		}
	}, withModerator)
}
