package faults

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/testkit/apiclient"
)

// network lies between racers and nodes. It gives each node a name that lasts
// across restarts, and breaks connections on request.
type network struct {
	nodes  []*node
	client *http.Client

	mu    sync.Mutex
	lines []*line
}

func newNetwork(t *testing.T, nodes ...*node) *network {
	t.Helper()
	n := &network{nodes: nodes}
	n.client = &http.Client{Transport: &http.Transport{DialContext: n.dial}}
	t.Cleanup(n.cutAll)
	return n
}

// site returns the nodes as seen by a racer who prefers the one at first.
func (n *network) site(first int) apiclient.Site {
	site := apiclient.Site{HTTP: n.client}
	for i := range n.nodes {
		site.Nodes = append(site.Nodes, fmt.Sprint("http://node", (first+i)%len(n.nodes)))
	}
	return site
}

func (n *network) dial(ctx context.Context, _, name string) (net.Conn, error) {
	var i int
	if _, err := fmt.Sscanf(name, "node%d:80", &i); err != nil {
		return nil, err
	}
	addr := n.nodes[i].addr.Load()
	if addr == nil {
		return nil, errors.New("the node is stopped")
	}
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", *addr)
	if err != nil {
		return nil, err
	}
	// A client that is stuck then ties up little of this machine's memory.
	tcp := conn.(*net.TCPConn)
	_, _ = tcp.SetReadBuffer(64<<10), tcp.SetWriteBuffer(64<<10)
	l := &line{Conn: conn}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.lines = append(n.lines, l)
	return l, nil
}

// some calls do for about a quarter of the open connections.
func (n *network) some(dice *rand.Rand, do func(*line)) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.lines = slices.DeleteFunc(n.lines, func(l *line) bool { return l.closed.Load() })
	// The number of connections varies from run to run, and must not shift the faults that follow.
	own := rand.New(rand.NewPCG(dice.Uint64(), 0))
	for _, l := range n.lines {
		if own.IntN(4) == 0 {
			do(l)
		}
	}
}

func (n *network) cutAll() {
	n.client.CloseIdleConnections()
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, l := range n.lines {
		l.cut()
	}
	n.lines = nil
}

// line is a connection that can be cut, or can lose all that goes one way or both.
type line struct {
	net.Conn
	deaf, mute, closed atomic.Bool
}

func (l *line) cut() {
	l.closed.Store(true)
	_ = l.Conn.Close()
}

// deafen loses what the node says, so moves are stored and never acknowledged.
func (l *line) deafen() { l.deaf.Store(true) }

func (l *line) silence() {
	l.deaf.Store(true)
	l.mute.Store(true)
}

func (l *line) Read(p []byte) (int, error) {
	for {
		if n, err := l.Conn.Read(p); err != nil || !l.deaf.Load() {
			return n, err
		}
	}
}

func (l *line) Write(p []byte) (int, error) {
	if l.mute.Load() {
		return len(p), nil
	}
	return l.Conn.Write(p)
}

// Close does not reach the node over a silent line, which leaves it a socket with nobody behind it.
func (l *line) Close() error {
	if l.mute.Load() {
		return l.SetReadDeadline(time.Now())
	}
	l.cut()
	return nil
}
