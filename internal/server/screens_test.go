package server_test

import (
	"strings"
	"testing"
	"time"
)

type screenLink struct {
	ID      string
	MayEdit bool
}

// display is everything that a big screen connects to.
type display struct {
	node       *node
	id         string
	room, live *client
}

func (n *node) display(signedIn guest, id string) display {
	d := display{n, id, n.connect(signedIn, "/api/v1/screens/"+id+"/ws"), n.connect(signedIn, "/api/v1/live")}
	d.live.send(obj{"type": "subscribe", "topic": "screens/" + id})
	return d
}

// awaitTopic waits for the screen's topic to hold some text.
func (d display) awaitTopic(text string) {
	d.node.t.Helper()
	for found := false; !found; {
		found = strings.Contains(d.live.await("screen").raw, text)
	}
}

// checkHides fails if a secret is in any frame so far, in the screen's routes and page, or at other paths.
func (d display) checkHides(secret string, paths ...string) {
	d.node.t.Helper()
	var seen []string
	for _, m := range append(d.room.all(""), d.live.all("")...) {
		seen = append(seen, m.raw)
	}
	for _, path := range append(paths, "/screen/"+d.id, "/api/v1/screens/"+d.id) {
		answer := d.node.call("GET", path, nil)
		equal(d.node.t, "the status of "+path, answer.status, 200)
		seen = append(seen, string(answer.body))
	}
	for _, text := range seen {
		if strings.Contains(strings.ToUpper(text), strings.ToUpper(secret)) {
			d.node.t.Errorf("a screen is told %s in %.300s", secret, text)
		}
	}
	equal(d.node.t, "the QR code", d.node.call("GET", "/api/v1/screens/"+d.id+"/qr.svg", nil).code(), "forbidden")
}

func TestARoomsScreenHidesItsCodeUntilTheHostShowsIt(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		code, cs := w.gather(exit, "Ann", "Bo")
		ann, bo := cs[0], cs[1]
		path := "/api/v1/rooms/" + code + "/screen"
		link := answer[screenLink](w.a, "POST", path, nil, bo.auth()...)
		equal(t, "the link from another node", answer[screenLink](w.b, "POST", path, nil).ID, link.ID)

		ann.send(obj{"type": "settings", "title": "Room " + code})
		bo.send(obj{"type": "say", "text": "Come to https://example.org/r/" + code + " now", "key": code})
		wall := w.b.display(ann.guest, link.ID)
		contains(t, "a line with the link", wall.room.await("chat").raw, `"Come to •••••• now"`)
		bo.send(obj{"type": "say", "text": strings.ToLower(code) + "!"})
		contains(t, "a line with the code", wall.room.await("chat").raw, `"••••••"`)
		startRace(ann, bo)
		wall.room.refused(obj{"type": "say", "text": "As the host"}, "not_member")
		ann.advance(1)
		wall.room.awaitCardsOf(ann)
		ann.do("resign")
		bo.do("resign")
		wall.room.await("result")
		wall.awaitTopic(`"invite":null`)
		wall.checkHides(code, "/api/v1/races/"+ann.raceID)

		equal(t, "a guest showing the invite", w.a.call("POST", path, obj{"showsInvite": true}, bo.auth()...).code(), "forbidden")
		answer[screenLink](w.a, "POST", path, obj{"showsInvite": true}, ann.auth()...)
		wall.awaitTopic(`"code":"` + code + `"`)
		equal(t, "the QR code", w.a.call("GET", "/api/v1/screens/"+link.ID+"/qr.svg", nil).body, w.a.call("GET", "/api/v1/rooms/"+code+"/qr.svg", nil).body)
		answer[screenLink](w.a, "POST", path, obj{"showsInvite": false}, ann.auth()...)
		wall.awaitTopic(`"invite":null`)
	})
}

type madeCup struct {
	Cup struct{ ID, RoomCode string }
}

func TestACupsScreenLeadsNeitherToTheCupNorToItsRoom(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		host := w.a.guest("Ann")
		cup := answer[madeCup](w.a, "POST", "/api/v1/cups", obj{"title": "Friday", "pace": "live", "rounds": []obj{exit, exit}}, host.auth()...).Cup
		link := answer[screenLink](w.a, "POST", "/api/v1/cups/"+cup.ID+"/screen", nil, host.auth()...)
		equal(t, "the organiser's power", link.MayEdit, true)
		equal(t, "the room's link", answer[screenLink](w.b, "POST", "/api/v1/rooms/"+cup.RoomCode+"/screen", nil).ID, link.ID)

		wall := w.b.display(guest{}, link.ID)
		wall.awaitTopic(`"state":"scheduled"`)
		ann := w.a.join(host, cup.RoomCode, "")
		ann.send(obj{"type": "say", "text": "Enter at /cups/" + cup.ID})
		wall.room.await("chat")
		ann.send(obj{"type": "start"})
		ann.awaitBoard()
		ann.clear()
		wall.room.await("result")
		wall.awaitTopic(`"rounds":[1,null]`)

		reachable := []string{"/api/v1/races/" + ann.raceID, "/api/v1/players/" + host.id + "/races", "/api/v1/players/" + host.id + "/cups"}
		wall.checkHides(cup.ID, reachable...)
		wall.checkHides(cup.RoomCode, reachable...)
	})
}

func TestOnlyRoomsForSeveralAreFollowedOnAScreen(t *testing.T) {
	inFakeTime(t, func(w *world) {
		ann := w.a.guest("Ann")
		daily := answer[struct{ Room room }](w.a, "POST", "/api/v1/daily/exit", nil, ann.auth()...).Room
		equal(w.t, "a daily's screen", w.a.call("POST", "/api/v1/rooms/"+daily.Code+"/screen", nil, ann.auth()...).code(), "bad_request")

		cup := answer[madeCup](w.a, "POST", "/api/v1/cups", obj{"title": "Week", "pace": "anytime", "rounds": []obj{exit}}, ann.auth()...).Cup
		link := answer[screenLink](w.a, "POST", "/api/v1/cups/"+cup.ID+"/screen", nil)
		contains(w.t, "an any-time cup's screen", string(w.a.call("GET", "/api/v1/screens/"+link.ID, nil).body), `"hasRoom":false`)
		_, status := w.a.upgrade("/api/v1/screens/" + link.ID + "/ws")
		equal(w.t, "its socket", status, 404)
	})
}

func TestAScreensLinkIsReadAsTypedAndOutlastsItsRoom(t *testing.T) {
	inFakeTime(t, func(w *world) {
		code := w.a.makeRoom(w.a.guest("Ann"), exit)
		id := answer[screenLink](w.a, "POST", "/api/v1/rooms/"+code+"/screen", nil).ID
		typed := strings.NewReplacer("0", "O", "1", "l").Replace(strings.ToUpper(id[:6] + "-" + id[6:]))
		contains(w.t, "the screen as typed", string(w.b.call("GET", "/api/v1/screens/"+typed, nil).body), id)
		for _, wrong := range []string{code, "zzzzzzzzzzzz", id + "0"} {
			equal(w.t, "the screen "+wrong, w.b.call("GET", "/api/v1/screens/"+wrong, nil).code(), "not_found")
		}

		w.passIdly(31 * 24 * time.Hour)
		equal(w.t, "the close code once the room has gone", w.b.connect(guest{}, "/api/v1/screens/"+id+"/ws").awaitClose(), 4502)
	})
}
