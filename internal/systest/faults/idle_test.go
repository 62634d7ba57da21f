package faults

import (
	"context"
	"flag"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/sync/errgroup"

	"github.com/impatience-race/impatience/internal/testkit/apiclient"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

var tabs = flag.Int("tabs", 10_000, "how many idle tabs the benchmark opens on one node")

// BenchmarkIdleTabs reports what a second of open tabs costs a node and Redis. Each signed-in
// tab is another player, who has a friend and follows their inbox. A stranger's follows nothing.
func BenchmarkIdleTabs(b *testing.B) {
	b.Run("strangers", func(b *testing.B) {
		s := startIdleSite(b)
		s.each(func(int) error { return s.openTab(apiclient.Player{}, nil) })
		s.measure()
	})
	b.Run("signed-in", func(b *testing.B) {
		s := startIdleSite(b)
		players, invited := make([]apiclient.Player, *tabs), make(chan struct{}, *tabs)
		s.each(func(i int) (err error) {
			players[i], err = s.api.NewPlayer(b.Context())
			return err
		})
		friendOf := func(i int) apiclient.Player { return players[(i+*tabs/2)%*tabs] }
		s.each(func(i int) error {
			return s.api.Call(b.Context(), http.MethodPut, "/api/v1/me/friends/"+friendOf(i).ID, players[i], nil, nil)
		})
		s.each(func(i int) error { return s.openTab(players[i], invited) })
		s.measure()

		code, err := s.api.NewRoom(b.Context(), players[0], apiclient.Settings{Game: "exit"})
		check(b, err)
		var delays []time.Duration
		for i := range min(*tabs, 200) {
			began := time.Now()
			body := map[string]string{"playerId": friendOf(i).ID, "roomCode": code}
			check(b, s.api.Call(b.Context(), http.MethodPost, "/api/v1/invitations", players[i], body, nil))
			select {
			case <-invited:
			case <-time.After(patience):
				b.Fatal("an invitation did not arrive")
			}
			delays = append(delays, time.Since(began))
		}
		b.Log("invitations from the other node:", spread(delays))

		check(b, s.expectFriend(players[0], true))
		s.busy.stop(syscall.SIGKILL)
		killed := time.Now()
		eventually(b, func() error { return s.expectFriend(players[0], false) })
		b.Log("offline after the node was killed:", time.Since(killed).Round(time.Second/10))
	})
}

// idleSite is a node with the tabs, and another that takes the requests.
type idleSite struct {
	b           *testing.B
	redis       *redistest.Server
	busy, other *node
	api         apiclient.Site
}

const idleParallel = 64

func startIdleSite(b *testing.B) *idleSite {
	b.Helper()
	s := &idleSite{b: b, redis: redistest.Start(b)}
	s.busy, s.other = startNode(b, serve("--redis", s.redis.URL())), startNode(b, serve("--redis", s.redis.URL()))
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: idleParallel}}
	s.api = apiclient.Site{Nodes: []string{"http://" + *s.other.addr.Load()}, HTTP: client}
	return s
}

// each does something for every tab.
func (s *idleSite) each(do func(i int) error) {
	var g errgroup.Group
	g.SetLimit(idleParallel)
	for i := range *tabs {
		g.Go(func() error { return do(i) })
	}
	check(s.b, g.Wait())
}

// openTab opens a live socket that answers pings, and signals each inbox that has an invitation.
func (s *idleSite) openTab(p apiclient.Player, invited chan<- struct{}) error {
	ctx, header := context.Background(), http.Header{}
	if p.Token != "" {
		header.Set("Authorization", "Bearer "+p.Token)
	}
	conn, _, err := websocket.Dial(ctx, "ws://"+*s.busy.addr.Load()+"/api/v1/live", &websocket.DialOptions{HTTPHeader: header}) //nolint:bodyclose // Dial closes it.
	if err != nil {
		return err
	}
	s.b.Cleanup(func() { _ = conn.CloseNow() })
	go func() {
		for {
			_, frame, err := conn.Read(ctx)
			if err != nil {
				return
			}
			if strings.Contains(string(frame), `"invitation"`) {
				invited <- struct{}{}
			}
		}
	}()
	if p.Token == "" {
		return nil
	}
	return conn.Write(ctx, websocket.MessageText, []byte(`{"type":"subscribe","topic":"inbox"}`))
}

// rates returns the running totals that the benchmark reports by the second.
func (s *idleSite) rates() map[string]float64 {
	info := fmt.Sprint(s.redis.Do("info", "everything"))
	field := func(prefix string) (n float64) {
		if found := regexp.MustCompile(`(?m)^` + prefix + `([\d.]+)`).FindStringSubmatch(info); found != nil {
			n, _ = strconv.ParseFloat(found[1], 64)
		}
		return n
	}
	const cpu = "process_cpu_seconds_total"
	return map[string]float64{
		"node-cpu-%":       100 * s.busy.metrics()[cpu],
		"other-node-cpu-%": 100 * s.other.metrics()[cpu],
		"redis-cpu-%":      100 * (field("used_cpu_sys:") + field("used_cpu_user:")),
		"commands/s":       field("total_commands_processed:"),
		"record-reads/s":   field("cmdstat_hmget:calls="),
		"notices/s":        field("cmdstat_publish:calls="),
		"writes/s":         field("rdb_changes_since_last_save:"),
	}
}

func (s *idleSite) measure() {
	b := s.b
	time.Sleep(10 * time.Second) // for the deal pools to fill, and the first readings to end
	before := s.rates()
	for b.Loop() {
		time.Sleep(time.Second)
	}
	for unit, total := range s.rates() {
		b.ReportMetric((total-before[unit])/b.Elapsed().Seconds(), unit)
	}
	m := s.busy.metrics()
	b.ReportMetric(m["process_resident_memory_bytes"]/(1<<20), "node-MiB")
	check(b, expect(int(m["impatience_sockets"]) == *tabs, "only %v tabs are still open", m["impatience_sockets"]))
}

func (s *idleSite) expectFriend(of apiclient.Player, online bool) error {
	var list struct{ Friends []struct{ Online bool } }
	check(s.b, s.api.GetAs(s.b.Context(), of, "/api/v1/me/friends", &list))
	return expect(len(list.Friends) == 1 && list.Friends[0].Online == online, "the friends are %+v", list.Friends)
}
