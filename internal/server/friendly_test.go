package server_test

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/impatience-race/impatience/internal/app"
)

// This file is what the tests of friends, blocks and devices share.

const moderatorToken = "the-token-of-a-moderator"

func withModerator(c *app.Config) { c.AdminToken = moderatorToken }

var moderator = guest{token: moderatorToken}

type person struct{ ID, Name string }

// personal is an answer or a message about the caller's own friends.
type personal struct {
	Friends []struct {
		Player person
		State  string
		Online bool
		Record *struct{ Won, Lost, Tied int }
	}
	Items []struct {
		ID, RoomCode string
		From         person
	}
	Requests, Blocks, Entries []struct{ Player person }
	Devices                   []struct {
		ID, Name string
		Current  bool
	}
}

// String sums it up, as in "Ann friends online, Bo sent" or "Ann invites, Cy".
func (p personal) String() string {
	var parts []string
	for _, f := range p.Friends {
		parts = append(parts, f.Player.Name+" "+f.State+map[bool]string{true: " online"}[f.Online])
	}
	for _, item := range p.Items {
		parts = append(parts, item.From.Name+" invites")
	}
	for _, line := range slices.Concat(p.Requests, p.Blocks, p.Entries) {
		parts = append(parts, line.Player.Name)
	}
	return strings.Join(parts, ", ")
}

// as makes a request of the API that must have that status.
func (n *node) as(g guest, method, path string, body any, status int) reply {
	n.t.Helper()
	r := n.call(method, "/api/v1/"+path, body, g.auth()...)
	if r.status != status {
		n.t.Fatalf("%s %s: got %d %s, want %d", method, path, r.status, r.body, status)
	}
	return r
}

func (n *node) personal(g guest, path string) personal {
	n.t.Helper()
	return answer[personal](n, "GET", "/api/v1/"+path, nil, g.auth()...)
}

func (n *node) shows(g guest, path, want string) {
	n.t.Helper()
	equal(n.t, path, n.personal(g, path).String(), want)
}

func (w *world) befriend(a, b guest) {
	w.t.Helper()
	w.a.as(a, "PUT", "me/friends/"+b.id, nil, 200)
	w.b.as(b, "PUT", "me/friends/"+a.id, nil, 200)
}

func (n *node) invite(from, to guest, code string, status int) reply {
	n.t.Helper()
	return n.as(from, "POST", "invitations", obj{"playerId": to.id, "roomCode": code}, status)
}

// openTab follows a live topic, and waits for it to show want.
func (n *node) openTab(g guest, topic, want string) *client {
	n.t.Helper()
	c := n.connect(g, "/api/v1/live")
	c.send(obj{"type": "subscribe", "topic": topic})
	c.comesToShow(want)
	return c
}

// comesToShow waits until the latest message sums up as want, and returns how long that took.
func (c *client) comesToShow(want string) time.Duration {
	c.t.Helper()
	began := time.Now()
	c.wait(`a topic to show "`+want+`"`, func() bool {
		if len(c.heard) == 0 {
			return false
		}
		var p personal
		latest := c.heard[len(c.heard)-1]
		return latest.Type != "error" && json.Unmarshal([]byte(latest.raw), &p) == nil && p.String() == want
	})
	return time.Since(began)
}

// within checks a duration in fake time, where a busy machine cannot stretch it.
func (w *world) within(limit time.Duration, what string, took time.Duration) {
	w.t.Helper()
	if w.redis == nil && took > limit {
		w.t.Errorf("%s took %v, want at most %v", what, took, limit)
	}
}
