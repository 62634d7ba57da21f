package faults

import (
	"context"
	"flag"
	"fmt"
	"math"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/coder/websocket"
)

var (
	rudeClients = flag.Int("rude", 12, "clients that never read, flood or say nothing")
	rudeFor     = flag.Duration("rude-for", 2*time.Second, "how long they keep it up")
	nodeCPUs    = flag.String("node-cpus", "", "the processors that node may use, as taskset lists them")
	memoryCap   = flag.Int("memory-cap", 256, "MiB of memory that the node they visit may have")
)

// capped returns a command that Linux ends if it takes more than the cap, and
// whose collector aims lower.
func capped(command []string) []string {
	script := fmt.Sprintf(`ulimit -d %d && GOMEMLIMIT=%dMiB exec "$@"`, *memoryCap<<10, *memoryCap/2)
	if *nodeCPUs != "" {
		command = append([]string{"taskset", "-c", *nodeCPUs}, command...)
	}
	return append([]string{"sh", "-c", script, "sh"}, command...)
}

// manner is how a client abuses a socket, until the socket or ctx ends.
type manner func(ctx context.Context, conn *websocket.Conn)

// neverRead asks for the longest answers that it can, just within the rate limit.
func neverRead(ctx context.Context, conn *websocket.Conn) {
	ping := []byte(`{"type":"ping","t":"` + strings.Repeat("x", 4000) + `"}`)
	for conn.Write(ctx, websocket.MessageText, ping) == nil {
		time.Sleep(time.Second / 25)
	}
}

func flood(ctx context.Context, conn *websocket.Conn) {
	var reader sync.WaitGroup
	defer reader.Wait()
	reader.Go(func() {
		for {
			if _, _, err := conn.Read(ctx); err != nil {
				return
			}
		}
	})
	for conn.Write(ctx, websocket.MessageText, []byte(`{"type":"say","text":"hello"}`)) == nil {
		time.Sleep(2 * time.Millisecond)
	}
}

// sayNothing answers not even a ping, and so never learns that it was dropped.
func sayNothing(ctx context.Context, _ *websocket.Conn) { <-ctx.Done() }

func TestARaceGoesOnBesideRudeClientsUnderAMemoryCap(t *testing.T) {
	t.Parallel()
	n := startNode(t, capped(serve("--data", t.TempDir())))
	idle := n.metrics()["go_goroutines"]
	network := newNetwork(t, n)
	c := gather(t, network, *seats, *seats)
	c.play(math.MaxInt, 0, steady)

	// They watch the very room that is racing. One in ten floods, and most never read.
	manners := []manner{flood, sayNothing, sayNothing, neverRead, neverRead, neverRead, neverRead, neverRead, neverRead, neverRead}
	ctx, leave := context.WithCancel(t.Context())
	var rude sync.WaitGroup
	var visits atomic.Int64
	defer rude.Wait()
	defer leave()
	for i := range *rudeClients {
		rude.Go(func() {
			for ctx.Err() == nil {
				if visit(ctx, network.client, c.rooms[0].code, manners[i%len(manners)]) {
					visits.Add(1)
				}
				select {
				case <-time.After(time.Second):
				case <-ctx.Done():
				}
			}
		})
	}
	eventually(t, func() error {
		return expect(int(n.metrics()["impatience_sockets"]) > *seats, "nobody came")
	})

	var resident, sockets float64
	for end := time.Now().Add(*rudeFor); time.Now().Before(end); time.Sleep(250 * time.Millisecond) {
		m := n.metrics()
		resident, sockets = max(resident, m["process_resident_memory_bytes"]), max(sockets, m["impatience_sockets"])
	}
	c.stop()
	leave()
	rude.Wait()

	equal(t, "races that the racers finished", len(c.runs), c.rooms[0].races)
	for id, runs := range c.runs {
		var result race
		check(t, network.site(0).Get(t.Context(), "/api/v1/races/"+id, &result))
		for _, s := range result.Standings {
			equal(t, "moves counted in race "+id, s.Moves, len(runs[s.PlayerID].Moves))
		}
	}
	network.cutAll()
	n.rest(idle + spareGoroutines)
	n.stop(syscall.SIGTERM)
	t.Logf("%d rude sockets in all; at most %v open and %.0f MiB resident", visits.Load(), sockets, resident/(1<<20))
	t.Logf("%d races; reconnections: %s; moves confirmed: %s", len(c.runs), spread(c.away), spread(c.waits()))
}

// visit opens a socket to a room and abuses it. It reports whether it got in.
func visit(ctx context.Context, client *http.Client, room string, abuse manner) bool {
	conn, _, err := websocket.Dial(ctx, "http://node0/api/v1/rooms/"+room+"/ws", &websocket.DialOptions{HTTPClient: client}) //nolint:bodyclose // Dial owns the body.
	if err != nil {
		return false
	}
	abuse(ctx, conn)
	_ = conn.CloseNow()
	return true
}
