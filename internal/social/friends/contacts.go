package friends

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/store"
)

const (
	// linkGrace is how long a link is kept with no friendship behind it. It is longer
	// than any request, one of which may be about to write that friendship.
	linkGrace = time.Minute
	// maxLinks bounds the record, whatever requests are hidden or under way at once.
	maxLinks = 1000
)

// contacts is a player's own record.
type contacts struct {
	Links   entries `json:"links,omitzero"` // everyone with whom they may share a friendship
	Blocked entries `json:"blocked,omitzero"`
}

// entries is a list of players, the latest first.
type entries []entry

type entry struct {
	ID string    `json:"id"`
	At time.Time `json:"at"`
}

func (es entries) has(playerID string) bool {
	return slices.ContainsFunc(es, func(e entry) bool { return e.ID == playerID })
}

func (es entries) without(playerID string) entries {
	return slices.DeleteFunc(es, func(e entry) bool { return e.ID == playerID })
}

func (es entries) with(playerID string, now time.Time) entries {
	return slices.Insert(es.without(playerID), 0, entry{playerID, now})
}

func (es entries) ids() []string {
	ids := make([]string, len(es))
	for i, e := range es {
		ids[i] = e.ID
	}
	return ids
}

func (s *Service) contactsOf(ctx context.Context, playerID string) (contacts, error) {
	c, _, err := s.contacts.Get(ctx, playerID)
	if errors.Is(err, store.ErrNotFound) {
		return contacts{}, nil
	}
	return c, err
}

// link adds another player to someone's contacts, if allow agrees. It also drops the
// links that lead nowhere.
func (s *Service) link(ctx context.Context, playerID, otherID string, allow func(Circle) error) error {
	_, _, err := s.contacts.Update(ctx, playerID, func(c *contacts, _ bool) error {
		now := s.store.Now()
		circle, err := s.resolve(ctx, playerID, *c)
		if err != nil {
			return err
		}
		if err := allow(circle); err != nil {
			return err
		}
		c.Links = slices.DeleteFunc(c.Links, func(e entry) bool { return circle.unused[e.ID] && now.Sub(e.At) > linkGrace })
		c.Links = c.Links.with(otherID, now)
		if len(c.Links) > maxLinks {
			return refusal.New(refusal.WrongPhase, "One of you has had too many friend requests lately. Try again later.")
		}
		return nil
	})
	return err
}

// unlink follows the end of a friendship. It keeps a recent link, which may be for a new request.
func (s *Service) unlink(ctx context.Context, playerID, otherID string) error {
	return s.shorten(ctx, playerID, func(c *contacts) {
		c.Links = slices.DeleteFunc(c.Links, func(e entry) bool { return e.ID == otherID && s.store.Now().Sub(e.At) > linkGrace })
	})
}

// shorten lets remove take entries out of a player's contacts, and writes only if it does.
func (s *Service) shorten(ctx context.Context, playerID string, remove func(*contacts)) error {
	_, _, err := s.contacts.Update(ctx, playerID, func(c *contacts, _ bool) error {
		before := len(c.Links) + len(c.Blocked)
		remove(c)
		if len(c.Links)+len(c.Blocked) == before {
			return store.ErrUnchanged
		}
		return nil
	})
	return err
}
