package faults

import (
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"strings"
	"syscall"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/impatience-race/impatience/internal/testkit/apiclient"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

// upgradeACluster replaces a release's node while a crowd races on it and on a new one,
// and then moves the slots of every room and race.
func upgradeACluster(t *testing.T, released string) {
	t.Helper()
	cluster := redistest.StartCluster(t)
	old := startNode(t, serveWith(released, "--redis", cluster.URL()))
	n := newNetwork(t, old, startNode(t, serveWith(binary, "--redis", cluster.URL())))
	c := gather(t, n, 8, 2)
	c.play(math.MaxInt, 0, steady)
	c.awaitEnds(len(c.rooms))
	exchangeReactions(t, n)

	old.stop(syscall.SIGTERM)
	old.command = serveWith(binary, "--redis", cluster.URL())
	old.start()
	broadcasts := func() (calls float64) {
		for _, shard := range cluster.Shards {
			calls += shard.Stat("cmdstat_publish:calls=")
		}
		return calls
	}
	eventually(t, func() error {
		before := broadcasts()
		c.awaitEnds(1)
		return expect(broadcasts() == before, "notices are still broadcast")
	})

	for _, shard := range cluster.Shards {
		for _, channel := range shard.Do("pubsub", "shardchannels").([]any) {
			if name := fmt.Sprint(channel); strings.HasSuffix(name, "}") || strings.Contains(name, "room/") {
				cluster.Reshard(name, func() {})
			}
		}
	}
	exchangeReactions(t, n)
	c.awaitEnds(len(c.rooms))
	c.stop()
	a := newAuditor(c, n, settledLogs(t, cluster.URL()))
	a.upgrading = true
	a.run()
}

// exchangeReactions checks that notices pass both ways between two nodes. A reaction is
// not stored, so no poll can stand in for its notice.
func exchangeReactions(t *testing.T, n *network) {
	t.Helper()
	c := gatherIn(t, n, 2, apiclient.Settings{Seats: 2})
	r := c.rooms[0]
	heard := make(chan string, 1024)
	var sockets []*websocket.Conn
	for i, player := range r.players {
		url := fmt.Sprintf("%s/api/v1/rooms/%s/ws", n.site(i).Nodes[0], r.code)
		options := &websocket.DialOptions{HTTPClient: n.client, HTTPHeader: http.Header{"Authorization": {"Bearer " + player.Token}}}
		socket, _, err := websocket.Dial(t.Context(), url, options) //nolint:bodyclose // Dial owns the body.
		check(t, err)
		t.Cleanup(func() { _ = socket.CloseNow() })
		sockets = append(sockets, socket)
		go overhearReactions(t, socket, player.ID, heard)
	}
	from := map[string]bool{}
	eventually(t, func() error {
		for _, socket := range sockets {
			check(t, wsjson.Write(t.Context(), socket, map[string]string{"type": "react", "reaction": "gg"}))
		}
		for len(heard) > 0 {
			from[<-heard] = true
		}
		return expect(len(from) == len(sockets), "only the reactions of %v crossed to the other node", from)
	})
}

// overhearReactions passes on who has reacted, other than self, until the socket closes.
func overhearReactions(t *testing.T, socket *websocket.Conn, self string, heard chan<- string) {
	for {
		_, frame, err := socket.Read(t.Context())
		if err != nil {
			return
		}
		var m struct{ Type, PlayerID string }
		if json.Unmarshal(frame, &m) == nil && m.Type == "reaction" && m.PlayerID != self {
			heard <- m.PlayerID
		}
	}
}
