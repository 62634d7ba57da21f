// Package inbox keeps what waits for a player: a few items, each for a limited time.
package inbox

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
)

const (
	maxItems = 50
	// maxPerSender keeps one player from pushing everyone else's items out.
	maxPerSender = 5
	// repeatTime is how long after a job's news the same again is taken for a retry.
	repeatTime = time.Minute
)

// Kind says what an item is. Kinds are part of the protocol.
type Kind string

// Invitation is a friend's invitation to a room or a cup.
const Invitation Kind = "invitation"

// News is what an item says. An inbox holds the same news only once.
type News struct {
	Kind     Kind   `json:"kind"`
	FromID   string `json:"fromId,omitzero"` // empty if it is from the site itself
	RoomCode string `json:"roomCode,omitzero"`
	CupID    string `json:"cupId,omitzero"`
}

// Item is news in an inbox.
type Item struct {
	ID string `json:"id"`
	News
	At        time.Time `json:"at"`
	ExpiresAt time.Time `json:"expiresAt"`
}

type record struct {
	Items []Item `json:"items"` // the latest first
}

// Service reads and changes inboxes.
type Service struct {
	store   store.Store
	players *player.Service
	inboxes store.Table[record]
}

// NewService returns the inboxes kept in s.
func NewService(s store.Store, players *player.Service) *Service {
	// An inbox goes with its last item.
	lifetime := func(rec *record) time.Duration {
		longest := time.Second
		for _, item := range rec.Items {
			longest = max(longest, item.ExpiresAt.Sub(s.Now()))
		}
		return longest
	}
	return &Service{store: s, players: players, inboxes: store.Table[record]{Records: s, Format: keys.Inbox, Extra: lifetime}}
}

// Post puts news at the top of a player's inbox for that long, and sends it to their open
// tabs. It takes the place of an item with the same news, and of the oldest if there are too many.
func (s *Service) Post(ctx context.Context, playerID string, news News, life time.Duration) (Item, error) {
	return s.post(ctx, playerID, news, life, func(old Item) bool { return old.News == news })
}

// PostCupNews is Post for a job, which may run twice: it leaves alone the same news from a moment ago.
// It also takes the place of any other item about the cup.
func (s *Service) PostCupNews(ctx context.Context, playerID string, news News, life time.Duration) error {
	items, err := s.Items(ctx, playerID)
	now := s.store.Now()
	if err != nil || slices.ContainsFunc(items, func(old Item) bool { return old.News == news && now.Sub(old.At) < repeatTime }) {
		return err
	}
	_, err = s.post(ctx, playerID, news, life, func(old Item) bool { return old.CupID == news.CupID })
	return err
}

func (s *Service) post(ctx context.Context, playerID string, news News, life time.Duration, replaces func(Item) bool) (Item, error) {
	now := s.store.Now()
	item := Item{ID: uuid.NewString(), News: news, At: now, ExpiresAt: now.Add(life)}
	_, _, err := s.inboxes.Update(ctx, playerID, func(rec *record, _ bool) error {
		kept, fromSender := []Item{item}, 1
		for _, old := range s.unexpired(rec.Items) {
			if replaces(old) {
				continue
			}
			if news.FromID != "" && old.FromID == news.FromID {
				fromSender++
				if fromSender > maxPerSender {
					continue
				}
			}
			kept = append(kept, old)
		}
		rec.Items = kept[:min(len(kept), maxItems)]
		return nil
	})
	if err != nil {
		return Item{}, err
	}
	s.players.Announce(ctx, playerID)
	return item, nil
}

// Items returns what is in a player's inbox, the latest first.
func (s *Service) Items(ctx context.Context, playerID string) ([]Item, error) {
	rec, _, err := s.inboxes.Get(ctx, playerID)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	return s.unexpired(rec.Items), err
}

// Dismiss removes an item, if it is there.
func (s *Service) Dismiss(ctx context.Context, playerID, itemID string) error {
	return s.remove(ctx, playerID, func(item Item) bool { return item.ID == itemID })
}

// Withdraw removes all that one sender has put in a player's inbox.
func (s *Service) Withdraw(ctx context.Context, playerID, fromID string) error {
	return s.remove(ctx, playerID, func(item Item) bool { return item.FromID == fromID })
}

// DropCup removes what a player's inbox has about a cup.
func (s *Service) DropCup(ctx context.Context, playerID, cupID string) error {
	return s.remove(ctx, playerID, func(item Item) bool { return item.CupID == cupID })
}

// Forget erases a player's inbox.
func (s *Service) Forget(ctx context.Context, playerID string) error {
	_, err := s.inboxes.Remove(ctx, playerID)
	return err
}

func (s *Service) remove(ctx context.Context, playerID string, unwanted func(Item) bool) error {
	found := false
	_, _, err := s.inboxes.Update(ctx, playerID, func(rec *record, _ bool) error {
		found = slices.ContainsFunc(rec.Items, unwanted)
		if !found {
			return store.ErrUnchanged
		}
		rec.Items = slices.DeleteFunc(s.unexpired(rec.Items), unwanted)
		return nil
	})
	if err == nil && found {
		s.players.Announce(ctx, playerID)
	}
	return err
}

func (s *Service) unexpired(items []Item) []Item {
	now := s.store.Now()
	return slices.DeleteFunc(items, func(item Item) bool { return !now.Before(item.ExpiresAt) })
}
