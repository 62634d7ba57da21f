// Package presence tells which nodes are alive. A node with players holds a
// lease in the store, so that when it dies the others can take them offline.
package presence

import (
	"context"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
)

const (
	leaseTerm = 6 * time.Second
	interval  = time.Second // between renewals, and between readings
	maxNodes  = 10_000
)

// Leases holds this node's lease and reads the others'. Both happen on demand,
// so an idle node leaves the store alone.
type Leases struct {
	store store.Store
	node  string

	mu        sync.Mutex
	renewedAt time.Time
	readingAt time.Time
	snapshot  Snapshot
}

// Snapshot is the leases as they stood at one moment.
type Snapshot struct {
	at   time.Time
	ends map[string]time.Time
}

// Dead reports whether a node's lease had run out. A node known to have been
// alive at aliveAt gets a full term from then, as the snapshot may be older.
func (c Snapshot) Dead(node string, aliveAt time.Time) bool {
	return c.ends[node].Before(c.at) && aliveAt.Add(leaseTerm).Before(c.at)
}

// New returns the leases as seen by a node with a new identity.
func New(s store.Store) *Leases { return &Leases{store: s, node: uuid.NewString()} }

// Node returns this node's identity.
func (l *Leases) Node() string { return l.node }

// Renew extends this node's lease, unless it has only just been.
func (l *Leases) Renew(ctx context.Context) error {
	now := l.store.Now()
	if !l.claim(&l.renewedAt, now) {
		return nil
	}
	return l.store.SetRank(ctx, keys.Nodes, store.Ranked{Member: l.node, Score: now.Add(leaseTerm).UnixMilli()}, 0)
}

// Snapshot returns a recent reading of the leases. When the store is away it is an
// older one, which errs towards nodes being alive.
func (l *Leases) Snapshot(ctx context.Context) Snapshot {
	now := l.store.Now()
	if l.claim(&l.readingAt, now) {
		l.read(ctx, now)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.snapshot
}

func (l *Leases) read(ctx context.Context, now time.Time) {
	leases, _, err := l.store.Range(ctx, keys.Nodes, 0, maxNodes)
	if err != nil {
		return
	}
	snapshot := Snapshot{at: now, ends: make(map[string]time.Time, len(leases))}
	for _, lease := range leases {
		end := time.UnixMilli(lease.Score)
		snapshot.ends[lease.Member] = end
		if now.Sub(end) > time.Hour && lease.Member != l.node {
			_ = l.store.RemoveRank(ctx, keys.Nodes, lease.Member, 0) // the next reading tries again
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.snapshot = snapshot
}

// claim reports whether an interval has passed since *last, and if so sets it to now.
func (l *Leases) claim(last *time.Time, now time.Time) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if now.Sub(*last) < interval {
		return false
	}
	*last = now
	return true
}
