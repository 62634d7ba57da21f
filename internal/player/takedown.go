package player

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
)

// A takedown is a ban, a deletion or a moderator's rename, or the undoing of one. The old
// name must leave every screen within two seconds even if a notice is lost, and reading
// every account on show that often would cost too much. So the latest takedowns are listed
// in one record, which each node polls.
const (
	takedownPoll  = time.Second
	takedownAge   = time.Minute // how long one stays on the list
	maxTakedowns  = 100
	takedownsID   = "latest"
	takedownsWait = 3 * time.Second // for the store
)

type takedown struct {
	ID       string    `json:"id"` // tells two of one player's apart
	PlayerID string    `json:"playerId"`
	At       time.Time `json:"at"`
}

// takedownWatch is the list as this node last read it, and who is to hear of additions.
type takedownWatch struct {
	mu        sync.Mutex
	latest    []takedown
	listeners []*func(string)
}

// announceTakedown follows the change to the account. If it fails, slower polls find that change.
func (s *Service) announceTakedown(ctx context.Context, playerID string) {
	added := takedown{ID: rand.Text(), PlayerID: playerID, At: s.store.Now()}
	_, _, err := s.takedowns.Update(ctx, takedownsID, func(list *[]takedown, _ bool) error {
		recent := slices.DeleteFunc(*list, func(t takedown) bool { return added.At.Sub(t.At) > takedownAge })
		recent = append(recent, added)
		*list = recent[max(len(recent)-maxTakedowns, 0):]
		return nil
	})
	s.telemetry.Failure("cannot list a takedown", err, "player", playerID)
	_ = s.store.Publish(ctx, keys.TakedownTopic, []byte(playerID))
}

// OnTakedown calls fn, which must not block, with each player who is banned, deleted or renamed
// by a moderator on any node, or for whom that is undone, until cancel is called. It passes ""
// when it may have missed some. It needs [Service.WatchTakedowns] to be running.
func (s *Service) OnTakedown(fn func(id string)) (cancel func()) {
	w := &s.watch
	w.mu.Lock()
	defer w.mu.Unlock()
	w.listeners = append(w.listeners, &fn)
	return func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.listeners = slices.DeleteFunc(w.listeners, func(other *func(string)) bool { return other == &fn })
	}
}

// RecentTakedowns returns the ids of the players taken down in about the last minute, without waiting for the store.
func (s *Service) RecentTakedowns() []string {
	s.watch.mu.Lock()
	defer s.watch.mu.Unlock()
	ids := make([]string, len(s.watch.latest))
	for i, t := range s.watch.latest {
		ids[i] = t.PlayerID
	}
	return ids
}

// WatchTakedowns serves OnTakedown and RecentTakedowns until ctx ends.
func (s *Service) WatchTakedowns(ctx context.Context) {
	noticed := make(chan struct{}, 1)
	defer s.store.Subscribe(keys.TakedownTopic, func([]byte) {
		select {
		case noticed <- struct{}{}:
		default:
		}
	})()
	poll := time.NewTicker(takedownPoll)
	defer poll.Stop()
	for {
		select {
		case <-noticed:
		case <-poll.C:
		case <-ctx.Done():
			return
		}
		s.telemetry.Failure("cannot read the latest takedowns", s.readTakedowns(ctx))
	}
}

func (s *Service) readTakedowns(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, takedownsWait)
	defer cancel()
	list, _, err := s.takedowns.Get(ctx, takedownsID)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	playerIDs, listeners := s.watch.adopt(list)
	for _, id := range playerIDs {
		for _, fn := range listeners {
			(*fn)(id)
		}
	}
	return nil
}

// adopt returns the players who are new in list, and whom to tell.
func (w *takedownWatch) adopt(list []takedown) (playerIDs []string, listeners []*func(string)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, t := range list {
		if !slices.ContainsFunc(w.latest, func(known takedown) bool { return known.ID == t.ID }) {
			playerIDs = append(playerIDs, t.PlayerID)
		}
	}
	w.latest = list
	if len(playerIDs) == maxTakedowns { // others may have come and gone
		playerIDs = []string{""}
	}
	return playerIDs, slices.Clone(w.listeners)
}
