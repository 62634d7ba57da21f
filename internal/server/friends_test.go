package server_test

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/store/storetest"
	"github.com/impatience-race/impatience/internal/store/testbed"
	"github.com/impatience-race/impatience/internal/telemetry"
)

func TestAnInvitationReachesEveryOpenTabAndWaitsForTheRest(t *testing.T) {
	onBothStores(t, func(w *world) {
		ann, bo := w.a.guest("Ann"), w.b.guest("Bo")
		near, far := w.a.openTab(bo, "inbox", ""), w.b.openTab(bo, "inbox", "")
		w.a.as(ann, "PUT", "me/friends/"+bo.id, nil, 200)
		w.within(time.Second, "a request", far.comesToShow("Ann"))
		w.b.as(bo, "PUT", "me/friends/"+ann.id, nil, 200)

		code := w.a.makeRoom(ann, obj{"game": "exit"})
		w.a.invite(ann, bo, strings.ToLower(code), 201)
		w.within(time.Second, "an invitation", near.comesToShow("Ann invites")+far.comesToShow("Ann invites"))
		item := w.b.personal(bo, "me/inbox").Items[0]
		equal(w.t, "the room", item.RoomCode, code)
		w.b.as(ann, "DELETE", "me/inbox/"+item.ID, nil, 204)
		w.b.shows(bo, "me/inbox", "Ann invites")
		w.b.as(bo, "DELETE", "me/inbox/"+item.ID, nil, 204)
		near.comesToShow("")

		w.a.invite(ann, bo, code, 201)
		w.passIdly(23 * time.Hour)
		w.b.openTab(bo, "inbox", "Ann invites")
		w.passIdly(time.Hour)
		w.b.shows(bo, "me/inbox", "")
	})
}

func TestBadInvitationsAreRefused(t *testing.T) {
	inFakeTime(t, func(w *world) {
		ann, bo := w.a.guest("Ann"), w.b.guest("Bo")
		w.befriend(ann, bo)
		code := w.a.makeRoom(ann, obj{"game": "exit"})
		solo := answer[message](w.a, "POST", "/api/v1/solo", obj{"game": "exit"}, ann.auth()...).Room.Code
		for _, c := range []struct {
			body   obj
			status int
			says   string
		}{
			{obj{"roomCode": code}, 400, "playerId"},
			{obj{"playerId": bo.id}, 400, "roomCode"},
			{obj{"playerId": bo.id, "roomCode": code, "cupId": "c"}, 400, "either"},
			{obj{"playerId": bo.id, "cupId": "c"}, 404, "no such cup"},
			{obj{"playerId": bo.id, "roomCode": "ZZZZZZ"}, 404, "room"},
			{obj{"playerId": bo.id, "roomCode": solo}, 400, "one player"},
			{obj{"playerId": ann.id, "roomCode": code}, 403, "Only friends"},
		} {
			contains(w.t, "the refusal", string(w.a.as(ann, "POST", "invitations", c.body, c.status).body), c.says)
		}
		w.b.shows(bo, "me/inbox", "")
		equal(w.t, "the methods", w.a.as(ann, "GET", "me/friends/"+bo.id, nil, 405).header.Get("Allow"), "PUT, DELETE")
	})
}

func TestOnlyFriendsSeeWhoIsOnline(t *testing.T) {
	inFakeTime(t, func(w *world) {
		ann, bo, cy := w.a.guest("Ann"), w.b.guest("Bo"), w.b.guest("Cy")
		w.befriend(ann, bo)
		code := w.b.makeRoom(cy, obj{"game": "exit"})
		w.b.as(cy, "PUT", "me/friends/"+ann.id, nil, 200)
		strangersView := func() (view []string) {
			for _, path := range []string{"me/friends", "me/inbox", "me/data", "players/" + ann.id, "leaderboards/exit/rating?friends=true"} {
				view = append(view, string(w.b.as(cy, "GET", path, nil, 200).body))
			}
			return append(view, string(w.b.as(cy, "PUT", "me/friends/"+ann.id, nil, 200).body), string(w.b.invite(cy, ann, code, 403).body))
		}
		friend, stranger := w.b.openTab(bo, "friends", "Ann friends"), w.b.openTab(cy, "friends", "Ann sent")
		before := strangersView()

		tab := w.a.connect(ann, "/api/v1/live")
		w.within(2500*time.Millisecond, "arriving", friend.comesToShow("Ann friends online"))
		equal(w.t, "what a stranger sees", strangersView(), before)
		equal(w.t, "inviting nobody", string(w.b.invite(cy, guest{id: uuid.NewString()}, code, 403).body), before[len(before)-1])
		w.a.shows(ann, "me/friends", "Cy received, Bo friends online")
		tab.hangUp()
		friend.comesToShow("Ann friends")
		w.a.join(ann, w.a.makeRoom(ann, obj{"game": "exit"}), "")
		friend.comesToShow("Ann friends online")
		equal(w.t, "messages to the stranger", len(stranger.all("")), 1)
	})
}

func TestPrivateTopicsNeedAPlayerAndPublicOnesDoNot(t *testing.T) {
	inFakeTime(t, func(w *world) {
		banned := w.a.guest("Ann")
		w.a.as(moderator, "POST", "admin/players/"+banned.id+"/ban", obj{"banned": true}, 204)
		for g, code := range map[guest]string{{}: "unauthorized", {token: "unknown"}: "unauthorized", banned: "forbidden"} {
			c := w.a.connect(g, "/api/v1/live")
			for _, topic := range []string{"inbox", "friends", "leaderboards/exit/rating?friends=true"} {
				c.refused(obj{"type": "subscribe", "topic": topic}, code)
			}
			c.send(obj{"type": "subscribe", "topic": "rooms"})
			c.await("rooms")
			equal(w.t, "the route's refusal", w.a.call("GET", "/api/v1/me/friends", nil, g.auth()...).code(), code)
		}
	}, withModerator)
}

func TestLostNoticesOfFriendsAreCaughtUpOn(t *testing.T) {
	inFakeTime(t, func(w *world) {
		st := &testbed.Faulty{Store: w.open()}
		st.Deaf.Store(true)
		ann, bo := w.a.guest("Ann"), w.a.guest("Bo")
		tab := w.newNode(st).openTab(bo, "inbox", "")
		time.Sleep(time.Second)
		w.a.as(ann, "PUT", "me/friends/"+bo.id, nil, 200)
		w.within(6*time.Second, "a request", tab.comesToShow("Ann"))
		w.befriend(ann, bo)
		w.a.invite(ann, bo, w.a.makeRoom(ann, obj{"game": "exit"}), 201)
		w.within(6*time.Second, "an invitation", tab.comesToShow("Ann invites"))
	})
}

func TestFriendsHaveARecordAndABoardOfTheirOwn(t *testing.T) {
	onBothStores(t, func(w *world) {
		_, racers := w.race(obj{"game": "exit", "rated": true}, "Ann", "Bo", "Cy")
		w.pass(15 * time.Second)
		for _, c := range racers {
			c.clear()
		}
		raceID := racers[0].await("result").RaceID
		racers[0].awaitPhase("results")
		ann, bo, cy := racers[0].guest, racers[1].guest, racers[2].guest
		const board = "leaderboards/exit/rating?friends=true"
		ofBo, ofCy := w.b.openTab(bo, board, "Bo"), w.b.openTab(cy, board, "Cy")
		w.befriend(ann, cy)
		w.b.as(bo, "PUT", "me/friends/"+cy.id, nil, 200)
		ofCy.comesToShow("Ann, Cy")
		ofBo.comesToShow("Bo")
		w.a.shows(ann, board, "Ann, Cy")
		w.a.as(ann, "GET", board+"&rivalsOf="+bo.id, nil, 400)

		record := func(g guest) [3]int {
			rows := w.b.personal(g, "me/friends").Friends
			r := rows[len(rows)-1].Record
			return [3]int{r.Won, r.Lost, r.Tied}
		}
		equal(w.t, "the records", [][3]int{record(ann), record(cy)}, [][3]int{{1, 0, 0}, {0, 1, 0}})
		w.a.as(moderator, "POST", "admin/races/"+raceID+"/remove", obj{"playerId": ann.id}, 204)
		equal(w.t, "the records once the result is removed", [][3]int{record(ann), record(cy)}, [][3]int{{}, {}})
	}, withModerator)
}

func TestABlockerIsNotSentChat(t *testing.T) {
	inFakeTime(t, func(w *world) {
		code, room := w.gather(obj{"game": "exit"}, "Ann", "Bo", "Cy")
		ann, bo, cy := room[0], room[1], room[2]
		say := func(c *client, text string) {
			c.send(obj{"type": "say", "text": text})
			time.Sleep(time.Second)
		}
		heard := func(c *client) (texts []string) {
			for _, m := range c.all("chat") {
				for _, line := range m.Lines {
					texts = append(texts, line.Text)
				}
			}
			return append(texts, strconv.Itoa(len(c.all("reaction")))+" reactions")
		}
		w.befriend(ann.guest, bo.guest)
		w.b.invite(bo.guest, ann.guest, code, 201)
		say(bo, "before")
		w.b.as(ann.guest, "PUT", "me/blocks/"+bo.id, nil, 204)
		time.Sleep(100 * time.Millisecond)
		bo.send(obj{"type": "react", "reaction": "laugh"})
		say(bo, "blocked")
		say(cy, "third")
		say(ann, "blocker")
		equal(w.t, "the blocker", heard(ann), []string{"before", "third", "blocker", "0 reactions"})
		equal(w.t, "the blocked", heard(bo), []string{"before", "blocked", "third", "blocker", "1 reactions"})
		equal(w.t, "a bystander", heard(cy), heard(bo))
		w.a.shows(ann.guest, "me/inbox", "")
		w.b.invite(bo.guest, ann.guest, code, 403)

		ann = w.b.join(ann.guest, code, "")
		w.a.as(ann.guest, "DELETE", "me/blocks/"+bo.id, nil, 204)
		time.Sleep(100 * time.Millisecond)
		say(bo, "unblocked")
		equal(w.t, "the blocker's new tab", heard(ann), []string{"third", "blocker", "unblocked", "0 reactions"})
		w.befriend(ann.guest, bo.guest)
		w.a.shows(ann.guest, "me/inbox", "")
	})
}

func TestWhatAPlayerSendsIsRateLimited(t *testing.T) {
	inFakeTime(t, func(w *world) {
		ann, bo, cy, di := w.a.guest("Ann"), w.a.guest("Bo"), w.a.guest("Cy"), w.a.guest("Di")
		w.befriend(bo, ann)
		code := w.a.makeRoom(ann, obj{"game": "exit"})
		for status, send := range map[int]func(status int){
			200: func(status int) { w.a.as(ann, "PUT", "me/friends/"+cy.id, nil, status) },
			201: func(status int) { w.a.invite(ann, bo, code, status) },
			204: func(status int) { w.a.as(ann, "PUT", "me/blocks/"+di.id, nil, status) },
		} {
			for range 30 {
				send(status)
			}
			send(429)
			time.Sleep(2 * time.Second)
			send(status)
		}
		w.a.invite(bo, ann, code, 201)
	})
}

func TestTheBannedAndTheDeletedLeaveOthersLists(t *testing.T) {
	inFakeTime(t, func(w *world) {
		ann, bo, cy := w.a.guest("Ann"), w.a.guest("Bo"), w.a.guest("Cy")
		w.befriend(ann, bo)
		code := w.a.makeRoom(cy, obj{"game": "exit"})
		w.a.invite(ann, bo, code, 201)
		w.a.invite(bo, ann, code, 201)
		w.a.as(cy, "PUT", "me/blocks/"+ann.id, nil, 204)
		w.a.shows(cy, "me/data", "Ann")
		inbox, own := w.b.openTab(bo, "inbox", "Ann invites"), w.b.openTab(ann, "inbox", "Bo invites")
		time.Sleep(time.Second)
		gone := func() {
			w.within(time.Second, "the inbox", inbox.comesToShow(""))
			equal(w.t, "their own tab's close code", own.awaitClose(), 4504)
			w.b.shows(bo, "me/friends", "")
			w.b.shows(cy, "me/blocks", "")
		}

		w.a.as(moderator, "POST", "admin/players/"+ann.id+"/ban", obj{"banned": true}, 204)
		gone()
		w.a.shows(ann, "me/data", "Bo friends")
		w.a.as(moderator, "POST", "admin/players/"+ann.id+"/ban", obj{"banned": false}, 204)
		w.within(time.Second, "the inbox", inbox.comesToShow("Ann invites"))
		contains(w.t, "the download", string(w.a.as(bo, "GET", "me/data", nil, 200).body), code)

		own = w.b.openTab(ann, "inbox", "Bo invites")
		w.a.as(ann, "DELETE", "me", nil, 204)
		gone()
		w.keepsNothingOf(ann)
	}, withModerator)
}

func TestAPlayerWhomAnOlderNodeDeletedIsErasedWhenNextSeen(t *testing.T) {
	inFakeTime(t, func(w *world) {
		ann, bo := w.a.guest("Ann"), w.a.guest("Bo")
		w.befriend(ann, bo)
		w.a.invite(ann, bo, w.a.makeRoom(bo, obj{"game": "exit"}), 201)
		check(w.t, player.NewService(w.open(), telemetry.New(w.config.Log)).Delete(w.t.Context(), ann.id))
		w.b.shows(bo, "me/friends", "")
		w.keepsNothingOf(ann)
	})
}

// keepsNothingOf checks that the embedded store has only the mark that a player was deleted.
func (w *world) keepsNothingOf(g guest) {
	w.t.Helper()
	time.Sleep(time.Minute + time.Second) // their id is among the latest takedowns until then
	for _, item := range storetest.Dump(w.t, w.open().(store.Dumper), store.Everything()) {
		if item.Name != keys.Career.Prefix+g.id && (strings.Contains(item.Name, g.id) || item.Record != nil && strings.Contains(string(item.Record.Value), g.id)) {
			w.t.Errorf("%s still names the player", item.Name)
		}
	}
}
