package server_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/apidoc/conform"
)

// adminAnswer is any answer of an admin route.
type adminAnswer struct {
	URL     string
	Players []account
	Reports []struct {
		account
		Reason string
		Items  []struct {
			By                person
			Text, Name, Quote string
			RaceIDs           []string
		}
	}
	Entries []struct {
		Action string
		By     *person
		Undo   struct {
			Path string
			Body json.RawMessage
		}
	}
	NextCursor string
}

type account struct {
	Player                                   person
	Banned, OffBoards, NameLocked, Moderator bool
	FormerName                               string
}

func (n *node) admin(path string) adminAnswer {
	n.t.Helper()
	return answer[adminAnswer](n, "GET", "/api/v1/admin/"+path, nil, moderator.auth()...)
}

func (n *node) account(g guest) account {
	n.t.Helper()
	return answer[account](n, "GET", "/api/v1/admin/players/"+g.id, nil, moderator.auth()...)
}

func (n *node) newLink() (code string) {
	n.t.Helper()
	_, code, _ = strings.Cut(answer[adminAnswer](n, "POST", "/api/v1/admin/links", nil, moderator.auth()...).URL, "/admin#code=")
	return code
}

func (n *node) newModerator(name string) guest {
	n.t.Helper()
	g := n.guest(name)
	n.as(g, "POST", "moderators", obj{"code": n.newLink()}, 204)
	return g
}

// undoLast sends the request that the log gives for reversing its latest entry.
func (n *node) undoLast(by guest) {
	n.t.Helper()
	undo := n.admin("log").Entries[0].Undo
	n.as(by, "POST", strings.TrimPrefix(undo.Path, "/api/v1/"), undo.Body, 204)
}

func (g guest) cookie(more ...string) []string {
	return append([]string{"Cookie", "impatience_token=" + g.token}, more...)
}

func namesOf(accounts []account) (names []string) {
	for _, a := range accounts {
		names = append(names, a.Player.Name)
	}
	return names
}

// The description's routes are the server's: a test of package apidoc holds them to its source.
func TestEveryAdminRouteRefusesAllButModerators(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		mod, former, ann := w.a.newModerator("Mod"), w.a.newModerator("Former"), w.a.guest("Ann")
		equal(t, "while a moderator", w.b.call("GET", "/api/v1/admin/log", nil, former.cookie()...).status, 200)
		w.a.as(mod, "POST", "admin/players/"+former.id+"/moderator", obj{"moderator": false}, 204)
		logged := len(w.a.admin("log").Entries)

		tried := 0
		for _, route := range conform.Routes() {
			if !strings.Contains(route, " /api/v1/admin/") {
				continue
			}
			tried++
			method, path, _ := strings.Cut(strings.Replace(route, "{id}", ann.id, 1), " ")
			var body any
			if method == "POST" {
				body = obj{"banned": true, "offBoards": true, "dismissed": true, "moderator": true, "hidden": true, "name": "Renamed"}
			}
			for who, c := range map[string]struct {
				headers []string
				status  int
			}{
				"a stranger":                {nil, 401},
				"a guess at the token":      {guest{token: "a-guess"}.auth(), 401},
				"an empty token":            {[]string{"Authorization", "Bearer "}, 401},
				"a player's token":          {ann.auth(), 401},
				"a player's browser":        {ann.cookie(), 403},
				"a former moderator's bot":  {former.auth(), 401},
				"a former moderator":        {former.cookie(), 403},
				"another site":              {mod.cookie("Origin", "https://elsewhere.test", "Sec-Fetch-Site", "cross-site"), 403},
				"another site's link":       {mod.cookie("Sec-Fetch-Site", "cross-site"), 403},
				"another port of this host": {mod.cookie("Origin", site+":81", "Sec-Fetch-Site", "same-site"), 403},
				"another site, old browser": {mod.cookie("Origin", "https://elsewhere.test"), 403},
			} {
				equal(t, route+" from "+who, w.b.call(method, path, body, c.headers...).status, c.status)
			}
			if method == "GET" {
				equal(t, route+" from a moderator", w.b.call(method, path, nil, mod.cookie("Sec-Fetch-Site", "same-origin")...).status, 200)
			}
		}
		equal(t, "the routes were found", tried >= 16, true)
		equal(t, "Ann", w.a.account(ann), account{Player: person{ann.id, "Ann"}})
		equal(t, "entries in the log", len(w.a.admin("log").Entries), logged)
	}, withModerator)
}

func TestALinkWorksOnceAndBriefly(t *testing.T) {
	onBothStores(t, func(w *world) {
		ann, bo := w.a.guest("Ann"), w.a.guest("Bo")
		var firstRun []string
		for _, n := range []*node{w.a, w.b} {
			link, err := n.server.Moderation.Moderators.FirstRunLink(w.t.Context())
			check(w.t, err)
			firstRun = append(firstRun, link.Code)
		}
		w.b.as(guest{}, "POST", "moderators", obj{"code": firstRun[0]}, 401)
		w.b.as(ann, "POST", "moderators", obj{}, 403)
		w.b.as(ann, "POST", "moderators", obj{"code": " " + strings.ToLower(firstRun[0]) + "\n"}, 204)
		for _, code := range firstRun {
			w.a.as(bo, "POST", "moderators", obj{"code": code}, 403)
		}
		link, err := w.a.server.Moderation.Moderators.FirstRunLink(w.t.Context())
		check(w.t, err)
		equal(w.t, "a first-run link once there is a moderator", link.Code, "")
		w.a.as(ann, "POST", "admin/links", nil, 403)

		used, late := w.a.newLink(), w.a.newLink()
		w.b.as(bo, "POST", "moderators", obj{"code": used}, 204)
		equal(w.t, "the moderators", namesOf(w.a.admin("moderators").Players), []string{"Ann", "Bo"})
		w.a.as(ann, "POST", "admin/players/"+bo.id+"/ban", obj{"banned": true}, 409)
		w.a.undoLast(ann)
		w.b.as(bo, "POST", "moderators", obj{"code": used}, 403)
		w.passIdly(31 * time.Minute)
		w.b.as(bo, "POST", "moderators", obj{"code": late}, 403)

		w.a.as(ann, "DELETE", "me", nil, 204)
		link, err = w.a.server.Moderation.Moderators.FirstRunLink(w.t.Context())
		check(w.t, err)
		equal(w.t, "a first-run link once the last has gone", link.Code != "", true)
	}, withModerator)
}

func TestReportsReachTheQueue(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		code, cs := w.gather(exit, "Ann", "Bo")
		ann, bo := cs[0].guest, cs[1].guest
		cs[1].send(obj{"type": "say", "text": "<b>rude</b>"})
		var said struct{ Lines []struct{ ID int } }
		for len(said.Lines) == 0 {
			check(t, json.Unmarshal([]byte(cs[0].await("chat").raw), &said))
		}
		line, run := said.Lines[0].ID, w.setTime(bo, 20*time.Second)

		w.a.as(guest{}, "POST", "reports", obj{"playerId": bo.id, "reason": "name"}, 401)
		w.a.as(ann, "POST", "reports", obj{"playerId": ann.id, "reason": "name"}, 400)
		w.a.as(ann, "POST", "reports", obj{"playerId": bo.id, "reason": "luck"}, 400)
		w.a.as(ann, "POST", "reports", obj{"playerId": bo.id, "reason": "name", "text": strings.Repeat("x", 301)}, 400)
		w.a.as(ann, "POST", "reports", obj{"playerId": "nobody", "reason": "name"}, 404)
		w.a.as(bo, "POST", "reports", obj{"playerId": ann.id, "reason": "cheating", "raceId": run.RaceID}, 404)
		w.a.as(bo, "POST", "reports", obj{"playerId": ann.id, "reason": "chat", "roomCode": code, "lineId": line}, 404)
		equal(t, "cases", len(w.a.admin("reports").Reports), 0)

		w.a.as(ann, "POST", "reports", obj{"playerId": bo.id, "reason": "chat", "roomCode": strings.ToLower(code), "lineId": line}, 204)
		for _, n := range []*node{w.a, w.b} {
			n.as(ann, "POST", "reports", obj{"playerId": bo.id, "reason": "cheating", "raceId": run.RaceID, "text": " Too\r\nquick "}, 204)
		}
		w.a.as(bo, "PATCH", "me", obj{"name": "Innocent"}, 200)
		queue := w.b.admin("reports").Reports
		equal(t, "the queue", fmt.Sprint(len(queue), queue[0].Player, queue[0].Reason), fmt.Sprint(1, person{bo.id, "Innocent"}, "cheating"))
		equal(t, "its items", fmt.Sprint(queue[0].Items),
			fmt.Sprintf("[{{%s Ann} Too quick Bo  [%s]} {{%[1]s Ann}  Bo <b>rude</b> []}]", ann.id, run.RaceID))
		contains(t, "Ann's download", string(w.a.call("GET", "/api/v1/me/data", nil, ann.auth()...).body), "Too quick")

		w.a.as(moderator, "POST", "admin/players/"+bo.id+"/reports", obj{"dismissed": true}, 204)
		equal(t, "cases once dismissed", len(w.b.admin("reports").Reports), 0)
		w.a.undoLast(moderator)
		equal(t, "reopened", w.b.admin("reports").Reports, queue)
		w.a.as(ann, "DELETE", "me", nil, 204)
		equal(t, "cases once the reporter has gone", len(w.b.admin("reports").Reports), 0)
		equal(t, "the players", answer[struct{ Players int }](w.b, "GET", "/api/v1/admin/summary", nil, moderator.auth()...).Players, 1)
	}, withModerator)
}

func TestEveryActionOnAPlayerIsLoggedAndCanBeUndone(t *testing.T) {
	onBothStores(t, func(w *world) {
		t, mod, ann := w.t, w.a.newModerator("Mod"), w.a.guest("Ann")
		w.setTime(ann, 20*time.Second)
		before := w.a.account(ann)
		for _, c := range []struct {
			route, action string
			body          obj
			board, bans   []string
			rename        int
		}{
			{"ban", "ban", obj{"banned": true}, nil, []string{"Ann"}, 403},
			{"boards", "take_off_boards", obj{"offBoards": true}, nil, []string{"Ann"}, 200},
			{"rename", "rename", obj{"name": "Guest"}, []string{"Guest"}, nil, 403},
			{"moderator", "add_moderator", obj{"moderator": true}, []string{"Ann"}, nil, 200},
		} {
			w.a.as(mod, "POST", "admin/players/"+ann.id+"/"+c.route, obj{}, 400)
			for range 2 {
				w.a.as(mod, "POST", "admin/players/"+ann.id+"/"+c.route, c.body, 204)
			}
			entry := w.b.admin("log").Entries[0]
			equal(t, "the log", entry.By.Name+" "+entry.Action, "Mod "+c.action)
			equal(t, "the board after "+c.action, namesOn(w.b.board("exit/fastest")), c.board)
			equal(t, "the bans after "+c.action, namesOf(w.b.admin("bans").Players), c.bans)
			w.b.as(ann, "PATCH", "me", obj{"name": "Ann"}, c.rename)

			w.b.undoLast(mod)
			equal(t, "undoing "+c.action, w.a.account(ann), before)
			equal(t, "the board", namesOn(w.a.board("exit/fastest")), []string{"Ann"})
		}
	}, withModerator)
}

func TestAPlayerOffTheBoardsStillPlays(t *testing.T) {
	inFakeTime(t, func(w *world) {
		ann := w.a.guest("Ann")
		path := "admin/players/" + ann.id
		w.a.as(moderator, "POST", path+"/boards", obj{"offBoards": true}, 204)
		w.setTime(ann, 20*time.Second)
		w.a.as(moderator, "POST", path+"/ban", obj{"banned": true}, 204)
		w.a.undoLast(moderator)
		equal(w.t, "the board", namesOn(w.b.board("exit/fastest")), nil)
		equal(w.t, "wins", w.b.stats(ann, "exit").Wins, 1)
		w.a.as(moderator, "POST", path+"/boards", obj{"offBoards": false}, 204)
		equal(w.t, "the board", namesOn(w.b.board("exit/fastest")), []string{"Ann"})
	}, withModerator)
}

func TestAForcedNameStaysUntilItIsFreed(t *testing.T) {
	inFakeTime(t, func(w *world) {
		ann := w.a.guest("Rude")
		path := "admin/players/" + ann.id
		w.a.as(moderator, "POST", path+"/rename", obj{"name": "Guest"}, 204)
		w.b.as(ann, "PATCH", "me", obj{"name": "Guest", "timeZone": "Europe/Paris"}, 200)
		w.a.as(moderator, "POST", path+"/free-name", nil, 204)
		w.a.undoLast(moderator)
		equal(w.t, "locked again", w.a.account(ann), account{Player: person{ann.id, "Guest"}, NameLocked: true, FormerName: "Rude"})
		w.a.as(moderator, "POST", path+"/free-name", nil, 204)
		w.b.as(ann, "PATCH", "me", obj{"name": "Ann"}, 200)
		w.a.as(moderator, "POST", path+"/free-name", obj{"revert": true}, 204)
		equal(w.t, "her own choice", w.a.account(ann), account{Player: person{ann.id, "Ann"}})
	}, withModerator)
}
