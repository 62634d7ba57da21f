package sessions

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
)

const (
	// A notice can be lost with no sign of it, so every pollInterval the next pollSize
	// players are checked. That bounds what idle tabs cost the store, however many there are.
	pollInterval = 5 * time.Second
	pollSize     = 2000

	batchSize    = 250 // players in one call to the store
	batchTimeout = 3 * time.Second
	// pause lets a crowd that connects at once share its calls.
	pause = 50 * time.Millisecond
)

// watched is the kinds of a player's record that a session depends on.
var watched = [...]store.Format{keys.Player, keys.Contacts, keys.Inbox}

type versions [len(watched)]store.Version

// Run keeps the sessions up to date until ctx ends.
func (t *Tracker) Run(ctx context.Context) {
	defer t.config.Players.OnAnnounced(t.onNotice)()
	defer t.config.Players.OnRemoved(t.onNotice)()
	poll := time.NewTicker(pollInterval)
	defer poll.Stop()
	var unpolled []string // in this round
	for {
		select {
		case <-t.wake:
			stale, missed := t.takeStale()
			t.check(ctx, stale)
			if missed {
				t.check(ctx, t.playerIDs())
			}
		case <-poll.C:
			if len(unpolled) == 0 {
				unpolled = t.playerIDs()
			}
			n := min(len(unpolled), pollSize)
			t.check(ctx, unpolled[:n])
			unpolled = unpolled[n:]
		case <-ctx.Done():
			return
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return
		}
	}
}

// onNotice takes the id of a player who has changed, or "" if any may have.
func (t *Tracker) onNotice(playerID string) {
	t.notify(playerID)
	t.markStale(playerID)
}

func (t *Tracker) markStale(playerID string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case playerID == "":
		t.missed = true
	case t.connected[playerID] != nil:
		t.stale[playerID] = true
	default:
		return
	}
	select {
	case t.wake <- struct{}{}:
	default:
	}
}

// takeStale also forgets those players' versions, so that their records count as changed until they are read.
func (t *Tracker) takeStale() (playerIDs []string, missed bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for id := range t.stale {
		if c := t.connected[id]; c != nil {
			c.versions = versions{-1}
			playerIDs = append(playerIDs, id)
		}
	}
	missed, t.missed, t.stale = t.missed, false, map[string]bool{}
	return playerIDs, missed
}

// playerIDs is sorted, so that a player has the same place in each round of polls.
func (t *Tracker) playerIDs() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Sorted(maps.Keys(t.connected))
}

// check acts on what has changed for those players. After a failure, a later poll does.
func (t *Tracker) check(ctx context.Context, playerIDs []string) {
	for batch := range slices.Chunk(playerIDs, batchSize) {
		if err := t.checkBatch(ctx, batch); err != nil {
			t.config.Telemetry.Failure("cannot check on the connected players", err)
			return
		}
	}
}

// change is a player whose records are not as they were last read.
type change struct {
	versions versions
	// sessions were all open before the records are read, so each one's device must be in them.
	sessions []*Session
}

func (t *Tracker) checkBatch(ctx context.Context, playerIDs []string) error {
	ctx, cancel := context.WithTimeout(ctx, batchTimeout)
	defer cancel()
	changes, err := t.findChanges(ctx, playerIDs)
	if err != nil || len(changes) == 0 {
		return err
	}
	changedIDs := slices.Collect(maps.Keys(changes))
	accounts, deleted, err := t.config.Players.Lookup(ctx, changedIDs)
	if err != nil {
		return err
	}
	blocked, err := t.config.Friends.BlockedIDs(ctx, changedIDs...)
	if err != nil {
		return err
	}
	for id, c := range changes {
		account, readable := accounts[id]
		for _, s := range c.sessions {
			s.blocked.Store(new(blocked[id]))
			switch {
			case account.Banned || slices.Contains(deleted, id):
				s.end(Removed)
			case readable && !account.HasDevice(s.deviceID):
				s.end(SignedOut)
			}
		}
		t.setVersions(id, c.versions)
		t.notify(id)
	}
	return nil
}

// findChanges compares versions, and so decodes nothing.
func (t *Tracker) findChanges(ctx context.Context, playerIDs []string) (map[string]change, error) {
	names := make([]string, 0, len(playerIDs)*len(watched))
	for _, id := range playerIDs {
		for _, format := range watched {
			names = append(names, format.Prefix+id)
		}
	}
	records, err := t.config.Records.GetMany(ctx, names)
	if err != nil {
		return nil, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	changes := map[string]change{}
	for i, id := range playerIDs {
		var now versions
		for j := range now {
			now[j] = records[i*len(watched)+j].Version
		}
		if c := t.connected[id]; c != nil && c.versions != now {
			changes[id] = change{now, slices.Clone(c.sessions)}
		}
	}
	return changes, nil
}

func (t *Tracker) setVersions(playerID string, v versions) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if c := t.connected[playerID]; c != nil {
		c.versions = v
	}
}
