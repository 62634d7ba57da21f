package bounds

import (
	"context"
	"flag"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/impatience-race/impatience/engine"
)

var publicRooms = flag.Int("rooms", 5000, "public rooms, each with its host connected")

func BenchmarkDirectory(b *testing.B) {
	onBothStores(b, setup{}, func(n *node) {
		// The last game has one room, which is the newest and so the last in the directory.
		games := engine.Games()
		common, rare := games[:len(games)-1], games[len(games)-1].ID()
		want := map[string]int{"": *publicRooms, "game=" + rare: 1, "open=true&phase=lobby": *publicRooms}
		for i := range *publicRooms - 1 {
			want["game="+common[i%len(common)].ID()]++
		}
		each(n.b, *publicRooms-1, 64, func(i int) error {
			_, _, err := n.hostPublicRoom(common[i%len(common)].ID())
			return err
		})
		last, host, err := n.hostPublicRoom(rare)
		check(n.b, err)

		n.beside("listing", func() {
			var slowest time.Duration
			for filter, count := range want {
				if found := n.listAll(filter, &slowest); found != count {
					n.b.Errorf("%q finds %d rooms of %d", filter, found, count)
				}
			}
			n.report(slowest, "slowest-page")
		})

		for _, topics := range []struct {
			what, format string
			count        int
		}{{"one", "rooms?limit=1&x=%d", 1}, {"spellings", "rooms?limit=1&x=%d", 1000}, {"cursors", "rooms?limit=1&cursor=%d", 1000}} {
			unfollow := n.follow(topics.format, topics.count)
			n.beside(topics.what, func() { n.b.ReportMetric(n.busyWhileChanging(host), "cores/"+topics.what) })
			unfollow()
		}

		g, began := n.mustGuest(), time.Now()
		code, err := n.room(g, "/quick-match", object{"game": rare})
		n.report(time.Since(began), "quick-match")
		check(n.b, err)
		if code != last {
			n.b.Errorf("quick match chose %s, not the one room of its game", code)
		}
	})
}

func (n *node) hostPublicRoom(gameID string) (code string, host *socket, err error) {
	g, err := n.newGuest()
	if err == nil {
		code, err = n.room(g, "/rooms", object{"game": gameID, "public": true})
	}
	if err == nil {
		host, err = n.join(g, code)
	}
	return code, host, err
}

// listAll reads every page of a filter, and returns how many different rooms it found.
func (n *node) listAll(filter string, slowest *time.Duration) int {
	codes := map[string]bool{}
	for cursor := new("0"); cursor != nil; {
		began := time.Now()
		page, err := call[message](n, guest{}, http.MethodGet, "/rooms?limit=100&cursor="+*cursor+"&"+filter, nil)
		check(n.b, err)
		*slowest, cursor = max(*slowest, time.Since(began)), page.NextCursor
		for _, room := range page.Rooms {
			codes[room.Code] = true
		}
	}
	return len(codes)
}

// follow subscribes to count topics, eight on a socket.
func (n *node) follow(format string, count int) (unfollow func()) {
	var sockets []*socket
	for i := range count {
		if i%8 == 0 {
			s, err := n.connect(guest{}, "/live")
			check(n.b, err)
			sockets = append(sockets, s)
		}
		check(n.b, sockets[i/8].send(object{"type": "subscribe", "topic": fmt.Sprintf(format, i)}))
	}
	time.Sleep(time.Second)
	return func() {
		for _, s := range sockets {
			_, err := s.ask(object{"type": "ping"}, "pong") // fails if a topic was refused
			check(n.b, err)
			_ = s.conn.CloseNow()
		}
	}
}

// busyWhileChanging returns the cores that the node uses over 6 s, while a public room changes ten times a second.
func (n *node) busyWhileChanging(host *socket) float64 {
	ctx, cancel := context.WithTimeout(n.b.Context(), 6*time.Second)
	defer cancel()
	began, cpu := time.Now(), n.cpu()
	for i := 0; ctx.Err() == nil; i++ {
		check(n.b, host.send(object{"type": "settings", "title": fmt.Sprint("Change ", i)}))
		time.Sleep(100 * time.Millisecond)
	}
	return float64(n.cpu()-cpu) / float64(time.Since(began))
}
