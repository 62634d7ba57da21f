package server_test

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"rsc.io/qr"

	"github.com/impatience-race/impatience/internal/app"
	"github.com/impatience-race/impatience/internal/server"
)

const joinCode = "Zoë's Friday-club"

func withJoinCode(code string) option { return func(c *app.Config) { c.JoinCode = code } }

// changeCode restarts both nodes with another join code, or with none.
func (w *world) changeCode(code string) {
	w.a.stop()
	w.b.stop()
	w.start([]option{withJoinCode(code)})
}

// knock asks for a new player.
func (n *node) knock(code string) reply {
	n.t.Helper()
	return n.call("POST", "/api/v1/players", obj{"joinCode": code})
}

func (n *node) member(name, code string) guest {
	n.t.Helper()
	made := answer[struct {
		Player struct{ ID string }
		Token  string
	}](n, "POST", "/api/v1/players", obj{"name": name, "joinCode": code})
	return guest{made.Player.ID, made.Token}
}

// shared has the fields of every answer that holds a link.
type shared struct {
	Invite, InviteURL, URL, Link string
	Challenge                    struct{ URL string }
}

func (n *node) inviteOf(g guest) string {
	n.t.Helper()
	return answer[shared](n, "GET", "/api/v1/me", nil, g.auth()...).Invite
}

func (n *node) showsQR(g guest, path, link string) {
	n.t.Helper()
	code, err := qr.Encode(link, qr.M)
	check(n.t, err)
	if !slices.Equal(n.call("GET", path, nil, g.auth()...).body, server.DrawQR(code)) {
		n.t.Errorf("%s is not the QR code of %s", path, link)
	}
}

func TestAPrivateSiteClosesEveryRouteButAFew(t *testing.T) {
	inFakeTime(t, func(w *world) {
		banned := w.a.member("Bo", joinCode)
		w.a.as(moderator, "POST", "admin/players/"+banned.id+"/ban", obj{"banned": true}, 204)
		var open, openToTheBanned []string
		for _, pattern := range w.a.server.Patterns() {
			method, path, found := strings.Cut(regexp.MustCompile(`\{\w+\}`).ReplaceAllString(pattern, "x"), " ")
			if !found || pattern == "DELETE /api/v1/me" {
				continue // the answer to no route, and the last step below
			}
			if w.b.call(method, path, nil).status != 401 {
				open = append(open, pattern)
			}
			if status := w.b.call(method, path, nil, banned.auth()...).status; status != 401 && status != 403 && !slices.Contains(open, pattern) {
				openToTheBanned = append(openToTheBanned, pattern)
			}
		}
		equal(w.t, "the routes open to a stranger", open, []string{
			"GET /api/v1/games", "GET /api/v1/games/{game}", "GET /api/v1/me", "GET /api/v1/messages.schema.json", "GET /api/v1/openapi.json",
			"GET /api/v1/screens/{id}", "GET /api/v1/screens/{id}/qr.svg", "GET /api/v1/screens/{id}/ws",
			"GET /healthz", "GET /readyz", "POST /api/v1/players", "POST /api/v1/sessions",
		})
		equal(w.t, "the others open to the banned", openToTheBanned, []string{"GET /api/v1/me/data"})
		equal(w.t, "a banned player's invite", w.a.inviteOf(banned), "")
		equal(w.t, "a stranger's invite", w.a.inviteOf(guest{}), "")
		equal(w.t, "a stranger's deletion", w.a.call("DELETE", "/api/v1/me", nil).status, 401)
		equal(w.t, "a banned player's deletion", w.a.call("DELETE", "/api/v1/me", nil, banned.auth()...).status, 204)
		equal(w.t, "the operator's metrics", w.a.call("GET", "/metrics", nil, moderator.auth()...).status, 200)
	}, withJoinCode(joinCode), withModerator)
}

func TestAPrivateSitesLinksAdmitAndPreviewNothing(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		ann := w.a.member("Annabel", joinCode)
		code := w.a.makeRoom(ann, obj{"game": "exit", "title": "Annabel's room"})
		racer := w.b.join(ann, code, "")
		startRace(racer)
		racer.advance(1)
		racer.do("resign")
		racer.await("result")
		cup := w.a.organise(ann, obj{"title": "Annabel's cup"})
		get := func(path string) shared { return answer[shared](w.a, "GET", "/api/v1/"+path, nil, ann.auth()...) }

		invite := w.b.inviteOf(ann)
		for path, link := range map[string]string{
			"/r/" + code:             get("rooms/" + code).InviteURL,
			"/cups/" + cup.ID:        get("cups/" + cup.ID).InviteURL,
			"/friends/add/" + ann.id: get("me/friends").Link,
			"/challenge/" + racer.raceID + "/" + ann.id: get("races/" + racer.raceID + "/challenges/" + ann.id).Challenge.URL,
			"/watch/" + code:         site + "/watch/" + code + invite,
			"/players/" + ann.id:     site + "/players/" + ann.id + invite,
			"/races/" + racer.raceID: site + "/races/" + racer.raceID + invite,
			"/r/ZZZZZZ":              site + "/r/ZZZZZZ" + invite,
		} {
			equal(t, "the link", link, site+path+invite)
			equal(t, "a newcomer by "+link, w.b.knock("Race me: "+link+".").status, 201)
			page := w.b.call("GET", path, nil)
			equal(t, "the status of "+path, page.status, 200)
			contains(t, "the page", string(page.body), "A private site")
			equal(t, "a name in "+path, strings.Contains(string(page.body), "Annabel"), false)
		}
		w.b.showsQR(ann, "/api/v1/rooms/"+code+"/qr.svg", site+"/r/"+code+invite)
		calendar := string(w.a.call("GET", "/api/v1/cups/"+cup.ID+"/calendar.ics", nil, ann.auth()...).body)
		contains(t, "the calendar", calendar, "BEGIN:VEVENT")
		equal(t, "an invite in the calendar", strings.Contains(calendar, "#"), false)
	}, withJoinCode(joinCode))
}

func TestAPrivateSitesScreenWatchesAndGivesNoWayIn(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		ann := w.a.member("Ann", joinCode)
		code, invite := w.a.makeRoom(ann, exit), w.a.inviteOf(ann)
		w.a.join(ann, code, "")
		path := "/api/v1/rooms/" + code + "/screen"
		id := answer[screenLink](w.a, "POST", path, nil, ann.auth()...).ID
		equal(t, "the link", answer[shared](w.a, "POST", path, nil, ann.auth()...).URL, site+"/screen/"+id)

		for query, want := range map[string]int{"": 401, "?screen=000000000000": 404} {
			_, status := w.b.upgrade("/api/v1/live" + query)
			equal(t, "a stranger's live socket", status, want)
		}
		wall := display{w.b, id, w.b.connect(guest{}, "/api/v1/screens/"+id+"/ws"), w.b.connect(guest{}, "/api/v1/live?screen="+id)}
		for _, topic := range []string{"activity", "rooms", "names?ids=" + ann.id, "leaderboards/exit/rating", "cups/x", "friends", "inbox"} {
			wall.live.refused(obj{"type": "subscribe", "topic": topic}, "unauthorized")
		}
		wall.live.send(obj{"type": "subscribe", "topic": "screens/" + id})
		wall.awaitTopic(id)
		wall.room.awaitRoom(func(r room) bool { return len(r.Members) == 1 })
		key := strings.TrimPrefix(invite, "#join=")
		wall.checkHides(key)
		equal(t, "the screen's link as a code", w.b.knock(site+"/screen/"+id).status, 403)

		answer[screenLink](w.a, "POST", path, obj{"showsInvite": true}, ann.auth()...)
		w.b.showsQR(guest{}, "/api/v1/screens/"+id+"/qr.svg", site+"/r/"+code+invite)
	}, withJoinCode(joinCode))
}

func TestChangingTheJoinCodeKeepsPlayersAndEndsLinks(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		ann := w.a.guest("Ann")
		equal(t, "a public site's invite", w.a.inviteOf(ann), "")
		recovery := answer[obj](w.a, "POST", "/api/v1/me/recovery-code", nil, ann.auth()...)
		path := "/api/v1/rooms/" + w.a.makeRoom(ann, exit) + "/screen"
		showQR := func() string {
			return "/api/v1/screens/" + answer[screenLink](w.a, "POST", path, obj{"showsInvite": true}, ann.auth()...).ID + "/qr.svg"
		}
		publicQR := showQR()

		w.changeCode(joinCode)
		equal(t, "a screen from before there was a code", w.b.call("GET", publicQR, nil).status, 404)
		bo, oldInvite, oldQR := w.b.member("Bo", joinCode), w.a.inviteOf(ann), showQR()

		w.changeCode("saturday club")
		for _, g := range []guest{ann, bo} {
			equal(t, "a player's list of rooms", w.b.call("GET", "/api/v1/rooms", nil, g.auth()...).status, 200)
		}
		equal(t, "a recovery code", w.b.call("POST", "/api/v1/sessions", recovery).status, 201)
		contains(t, "the old code", string(w.b.knock(joinCode).body), "not this site's join code")
		contains(t, "the old invite", string(w.b.knock(oldInvite).body), "no longer works")
		equal(t, "the old screen", w.b.call("GET", oldQR, nil).status, 404)
		equal(t, "the new screen", w.b.call("GET", showQR(), nil).status, 200)
		equal(t, "the new invite", w.b.knock(w.a.inviteOf(bo)).status, 201)
		equal(t, "the new code", w.b.knock("saturday club").status, 201)
	})
}

func TestTheJoinCodeIsReadAsPeopleTypeIt(t *testing.T) {
	inFakeTime(t, func(w *world) {
		for _, typed := range []string{
			joinCode, " ZOË'S FRIDAY-CLUB\n", "zoë’s friday–club.", "“Zoë‘s\u00a0Friday—club”", "Zoe\u0308s fridayclub", "\u200eＺｏë＇ｓ Friday club\u200b",
		} {
			equal(w.t, fmt.Sprintf("the answer to %q", typed), w.a.knock(typed).status, 201)
		}
		for _, typed := range []string{"", " ", "...", "Zoë's Friday", joinCode + "s", "#join=", "#join=" + joinCode, "#code="} {
			equal(w.t, fmt.Sprintf("the answer to %q", typed), w.a.knock(typed).status, 403)
		}
	}, withJoinCode(joinCode))
}

func TestGuessesAtTheJoinCodeAreLimited(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		knock := func(code string, from int) reply {
			req, answer := httptest.NewRequest(http.MethodPost, "/api/v1/players", bytes.NewReader(encode(t, obj{"joinCode": code}))), httptest.NewRecorder()
			req.RemoteAddr = fmt.Sprintf("192.0.2.%d:1000", from)
			w.a.server.ServeHTTP(answer, req)
			return reply{status: answer.Code, body: answer.Body.Bytes()}
		}
		invite := w.a.inviteOf(w.a.member("Ann", joinCode))
		for range 30 {
			equal(t, "a class that knows the code", knock(joinCode, 1).status, 201)
			equal(t, "a class with an old link", knock("#join=OLD", 1).status, 403)
		}
		guess := func(i int) {
			for range 20 {
				equal(t, "a guess", knock("sesame", i).status, 403)
			}
		}
		guess(1)
		wrong, right := knock("sesame", 1), knock(joinCode, 1)
		equal(t, "a guess too many", wrong.status, 429)
		equal(t, "a right guess too many", right.body, wrong.body)
		equal(t, "another address", knock(joinCode, 2).status, 201)

		for i := 2; i <= 10; i++ {
			guess(i)
		}
		contains(t, "the node's limit", string(knock(joinCode, 11).body), "on this site")
		equal(t, "an invite meanwhile", knock(invite, 1).status, 201)
		w.pass(time.Minute)
		equal(t, "the code a minute later", knock(joinCode, 1).status, 201)
	}, withJoinCode(joinCode), func(c *app.Config) { c.AddressLimit = 0 })
}

func TestAModeratorsLinkAdmitsToAPrivateSite(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		firstRun := func() string {
			link, err := w.a.server.Moderation.Moderators.FirstRunLink(t.Context())
			check(t, err)
			return link.URL(site)
		}
		expired := firstRun()
		w.passIdly(time.Hour)
		equal(t, "an expired link", w.b.knock(expired).status, 403)

		link, spare := firstRun(), firstRun()
		ann := w.b.member("Ann", link)
		w.b.as(ann, "POST", "moderators", obj{"code": link}, 204)
		equal(t, "a used link", w.b.knock(link).status, 403)
		contains(t, "a first-run link once there is a moderator", string(w.b.knock(spare).body), "it now has one")
	}, withJoinCode(joinCode))
}
