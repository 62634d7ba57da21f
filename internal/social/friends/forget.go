package friends

import (
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"github.com/impatience-race/impatience/internal/store/keys"
)

const (
	inFlight     = 32 // players being changed at once
	blockersPage = 500
)

// Contacts returns the ids of everyone with whom a player may share a friendship or a request.
func (s *Service) Contacts(ctx context.Context, playerID string) ([]string, error) {
	c, err := s.contactsOf(ctx, playerID)
	return c.Links.ids(), err
}

// Forget erases a player's friendships, requests and blocks, on both sides. What says
// where they are goes last, so that a failure is made good by calling it again.
func (s *Service) Forget(ctx context.Context, playerID string) error {
	c, err := s.contactsOf(ctx, playerID)
	if err != nil {
		return err
	}
	erase := func(otherID string) error { return s.erase(ctx, playerID, otherID) }
	if err := each(append(c.Links.ids(), c.Blocked.ids()...), erase); err != nil {
		return err
	}
	for more := true; more; {
		blockers, size, err := s.store.Range(ctx, keys.Blockers+playerID, 0, blockersPage)
		if err != nil {
			return err
		}
		var ids []string
		for _, b := range blockers {
			ids = append(ids, b.Member)
		}
		if err := each(ids, erase); err != nil {
			return err
		}
		more = size > blockersPage
	}
	_, err = s.contacts.Remove(ctx, playerID)
	return err
}

// erase takes a player who is going out of all that is kept for another.
func (s *Service) erase(ctx context.Context, goneID, otherID string) error {
	if _, err := s.friendships.Remove(ctx, pairID(goneID, otherID)); err != nil {
		return err
	}
	err := s.shorten(ctx, otherID, func(c *contacts) { c.Links, c.Blocked = c.Links.without(goneID), c.Blocked.without(goneID) })
	if err != nil {
		return err
	}
	s.players.Announce(ctx, otherID)
	return errors.Join(
		s.store.RemoveRank(ctx, keys.Blockers+otherID, goneID, 0),
		s.store.RemoveRank(ctx, keys.Blockers+goneID, otherID, 0),
	)
}

func each(playerIDs []string, do func(playerID string) error) error {
	var g errgroup.Group
	g.SetLimit(inFlight)
	for _, id := range playerIDs {
		g.Go(func() error { return do(id) })
	}
	return g.Wait()
}
