// Package sessions follows the players who have a socket open on this node. It counts
// them as online, ends the sessions of a device that is signed out, and passes on
// changes to their friends, blocks and inboxes.
package sessions

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/social/friends"
	"github.com/impatience-race/impatience/internal/social/online"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/telemetry"
)

// Config is what a Tracker works with.
type Config struct {
	Records   store.Records
	Players   *player.Service
	Friends   *friends.Service
	Online    *online.Roster
	Telemetry *telemetry.Telemetry
}

// Tracker is a node's sessions.
type Tracker struct {
	config Config
	wake   chan struct{} // holds a signal when stale has gained a player

	mu        sync.Mutex
	connected map[string]*connected // by player
	listeners map[string][]*func()  // by player
	stale     map[string]bool       // players to read again at once
	missed    bool                  // notices may have been lost
}

// connected is a player with a session here.
type connected struct {
	sessions []*Session
	versions versions // of their records, when those were last read
}

// NewTracker returns a Tracker with no sessions. The caller runs [Tracker.Run].
func NewTracker(c Config) *Tracker {
	return &Tracker{
		config:    c,
		wake:      make(chan struct{}, 1),
		connected: map[string]*connected{},
		listeners: map[string][]*func(){},
		stale:     map[string]bool{},
	}
}

// Ending is why a session cannot go on.
type Ending int

// The endings of a session.
const (
	SignedOut Ending = iota // its device has been
	Removed                 // its player is banned or deleted
)

// Session is one signed-in socket.
type Session struct {
	tracker  *Tracker
	playerID string
	deviceID string
	end      func(Ending)
	leave    func()
	blocked  atomic.Pointer[[]string]
}

// Open starts a session for an authenticated account. end, which must not block, is called
// when the socket has to close, perhaps more than once. The caller must Close the session.
func (t *Tracker) Open(account player.Account, end func(Ending)) *Session {
	s := &Session{tracker: t, playerID: account.ID, deviceID: account.DeviceID, end: end, leave: t.config.Online.Enter(account.ID)}
	t.mu.Lock()
	if t.connected[s.playerID] == nil {
		t.connected[s.playerID] = &connected{}
	}
	t.connected[s.playerID].sessions = append(t.connected[s.playerID].sessions, s)
	t.mu.Unlock()
	t.markStale(s.playerID) // a notice since the account was read found no session
	return s
}

// Close follows the socket's closing.
func (s *Session) Close() {
	s.leave()
	t := s.tracker
	t.mu.Lock()
	defer t.mu.Unlock()
	c := t.connected[s.playerID]
	c.sessions = slices.DeleteFunc(c.sessions, func(other *Session) bool { return other == s })
	if len(c.sessions) == 0 {
		delete(t.connected, s.playerID)
	}
}

// LoadBlocks makes Blocks right from now on. Without it, that takes a moment.
func (s *Session) LoadBlocks(ctx context.Context) error {
	all, err := s.tracker.config.Friends.BlockedIDs(ctx, s.playerID)
	if err == nil {
		s.blocked.CompareAndSwap(nil, new(all[s.playerID])) // the tracker's own reading is kept up to date
	}
	return err
}

// Blocks reports whether the session's player blocks another. It does not wait for the store.
func (s *Session) Blocks(playerID string) bool {
	blocked := s.blocked.Load()
	return blocked != nil && slices.Contains(*blocked, playerID)
}

// OnChange calls changed, which must not block, when the friends or the inbox of a player
// with a session here may have changed, until cancel is called.
func (t *Tracker) OnChange(playerID string, changed func()) (cancel func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.listeners[playerID] = append(t.listeners[playerID], &changed)
	return func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.listeners[playerID] = slices.DeleteFunc(t.listeners[playerID], func(other *func()) bool { return other == &changed })
		if len(t.listeners[playerID]) == 0 {
			delete(t.listeners, playerID)
		}
	}
}

// notify calls a player's listeners.
func (t *Tracker) notify(playerID string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, changed := range t.listeners[playerID] {
		(*changed)()
	}
}
