package online

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
)

const (
	pause          = 250 * time.Millisecond // between two of a node's notices
	heartbeat      = 2 * time.Second        // the longest that a node with players is silent
	silenceLimit   = 6 * time.Second
	publishTimeout = 2 * time.Second
	// backlog is how many notices may wait to be read. One that is dropped is one more that was lost.
	backlog = 1024
)

// notice is what a node tells the others.
type notice struct {
	Node string `json:"node"`
	Seq  int    `json:"seq"` // from 1
	// Full says that Came is all of the node's players.
	Full bool     `json:"full,omitzero"`
	Came []string `json:"came,omitzero"`
	Went []string `json:"went,omitzero"`
	// Resend names the nodes whose full list this one needs, or holds everyNode.
	Resend []string `json:"resend,omitzero"`
}

const everyNode = "*"

// peer is another node, as its notices describe it.
type peer struct {
	seq     int // of the last notice that followed on from a full list
	heardAt time.Time
	players map[string]bool
}

// gossip is a node's side of the exchange. Its fields are guarded by the Roster's lock.
type gossip struct {
	*Roster
	seq     int
	owesAll bool            // the next notice is to be a full list
	needs   map[string]bool // the next notice's Resend
	peers   map[string]*peer
}

// Run exchanges players with the other nodes until ctx ends.
func (r *Roster) Run(ctx context.Context) {
	g := &gossip{Roster: r, needs: map[string]bool{}, peers: map[string]*peer{}}
	heard := make(chan []byte, backlog)
	defer r.topics.Subscribe(keys.OnlineNotice.Prefix, func(data []byte) {
		select {
		case heard <- slices.Clone(data):
		default:
		}
	})()
	var speaking sync.WaitGroup
	defer speaking.Wait()
	speaking.Go(func() { g.speak(ctx) })
	g.listen(ctx, heard)
}

// speak publishes this node's notices. One with no players and no news is silent.
func (g *gossip) speak(ctx context.Context) {
	var beat <-chan time.Time
	for {
		select {
		case <-g.wake:
		case <-beat:
		case <-ctx.Done():
			return
		}
		n, hasPlayers := g.nextNotice()
		g.publish(ctx, n)
		beat = nil
		if hasPlayers {
			beat = time.After(heartbeat)
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return
		}
	}
}

func (g *gossip) nextNotice() (n notice, hasPlayers bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.seq++
	n = notice{Node: g.node, Seq: g.seq, Full: g.owesAll || g.seq == 1, Resend: slices.Collect(maps.Keys(g.needs))}
	if n.Full {
		n.Came = slices.Collect(maps.Keys(g.sockets))
		clear(g.unsent)
	}
	for id, came := range g.unsent {
		if came {
			n.Came = append(n.Came, id)
		} else {
			n.Went = append(n.Went, id)
		}
	}
	g.owesAll, g.unsent = false, map[string]bool{}
	clear(g.needs)
	return n, len(g.sockets) > 0
}

// publish does not retry, since the next notice shows the others that they have missed this one.
func (g *gossip) publish(ctx context.Context, n notice) {
	ctx, cancel := context.WithTimeout(ctx, publishTimeout)
	defer cancel()
	data, err := store.Encode(keys.OnlineNotice, n)
	if err == nil {
		_ = g.topics.Publish(ctx, keys.OnlineNotice.Prefix, data)
	}
}

// listen applies the other nodes' notices, and forgets the nodes that fall silent.
func (g *gossip) listen(ctx context.Context, heard <-chan []byte) {
	var expiry <-chan time.Time
	for {
		select {
		case data := <-heard:
			g.hear(data)
		case <-expiry:
		case <-ctx.Done():
			return
		}
		expiry = g.forgetSilent()
	}
}

func (g *gossip) hear(data []byte) {
	var n notice
	if data != nil {
		var err error
		if n, err = store.Decode[notice](keys.OnlineNotice, data); err != nil {
			g.telemetry.Skipped(err)
			return
		}
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case data == nil: // the subscription is new
		g.needs[everyNode] = true
	case n.Node != g.node:
		g.apply(n)
	}
	if g.owesAll || len(g.needs) > 0 {
		g.speakSoon()
	}
}

func (g *gossip) apply(n notice) {
	if slices.Contains(n.Resend, g.node) || slices.Contains(n.Resend, everyNode) && len(g.sockets) > 0 {
		g.owesAll = true
	}
	p := g.peers[n.Node]
	if p == nil {
		p = &peer{players: map[string]bool{}}
		g.peers[n.Node] = p
	}
	p.heardAt = time.Now()
	switch {
	case n.Seq <= p.seq: // the store has delivered it twice
		return
	case n.Full:
		g.replace(p, n.Came)
		p.seq = n.Seq
		return
	case n.Seq == p.seq+1:
		p.seq = n.Seq
	default:
		g.needs[n.Node] = true
	}
	for _, id := range n.Came {
		g.set(p, id, true)
	}
	for _, id := range n.Went {
		g.set(p, id, false)
	}
}

// replace gives a peer exactly those players.
func (g *gossip) replace(p *peer, playerIDs []string) {
	absent := maps.Clone(p.players)
	for _, id := range playerIDs {
		g.set(p, id, true)
		delete(absent, id)
	}
	for id := range absent {
		g.set(p, id, false)
	}
}

func (g *gossip) set(p *peer, playerID string, online bool) {
	switch {
	case online && !p.players[playerID]:
		p.players[playerID] = true
		g.countNode(playerID, +1)
	case !online && p.players[playerID]:
		delete(p.players, playerID)
		g.countNode(playerID, -1)
	}
}

// forgetSilent drops the peers that have been silent for too long. It returns a channel
// that fires when the next one will have been, or nil if none is left.
func (g *gossip) forgetSilent() <-chan time.Time {
	g.mu.Lock()
	defer g.mu.Unlock()
	soonest := silenceLimit
	for node, p := range g.peers {
		if left := silenceLimit - time.Since(p.heardAt); left > 0 {
			soonest = min(soonest, left)
		} else {
			g.replace(p, nil)
			delete(g.peers, node)
		}
	}
	if len(g.peers) == 0 {
		return nil
	}
	return time.After(soonest)
}
