package social

import (
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"github.com/impatience-race/impatience/internal/social/friends"
	"github.com/impatience-race/impatience/match"
)

const inFlight = 32 // players being changed at once

// Forget erases a player's friendships, blocks, inbox and tallies, and their part in
// anyone else's. It is idempotent.
func (s *Service) Forget(ctx context.Context, playerID string) error {
	contacts, err := s.Friends.Contacts(ctx, playerID)
	if err != nil {
		return err
	}
	var g errgroup.Group
	g.SetLimit(inFlight)
	for _, id := range contacts {
		g.Go(func() error {
			return errors.Join(s.Inbox.Withdraw(ctx, id, playerID), s.rivalries.Drop(ctx, id, playerID))
		})
	}
	if err := errors.Join(g.Wait(), s.Inbox.Forget(ctx, playerID), s.rivalries.Forget(ctx, playerID)); err != nil {
		return err
	}
	return s.Friends.Forget(ctx, playerID)
}

// circle returns a player's circle, and forgets any deleted player whom it finds there. They
// were deleted while a request was under way, or by a node of a release that has no friends.
func (s *Service) circle(ctx context.Context, playerID string) (friends.Circle, error) {
	circle, err := s.Friends.Circle(ctx, playerID)
	for _, id := range circle.Deleted() {
		s.telemetry.Failure("cannot forget a deleted player", errors.Join(s.Forget(ctx, id), s.Friends.End(ctx, playerID, id)))
	}
	return circle, err
}

// AnnounceBan has the open tabs of a player's contacts show that they are banned, or no longer are.
func (s *Service) AnnounceBan(ctx context.Context, playerID string) error {
	contacts, err := s.Friends.Contacts(ctx, playerID)
	s.players.Announce(ctx, contacts...)
	return err
}

// Recount has the tallies of everyone in a race counted afresh, after an operator has changed its result.
func (s *Service) Recount(ctx context.Context, result match.Result) error {
	for _, id := range result.Spec.PlayerIDs() {
		if err := s.rivalries.Forget(ctx, id); err != nil {
			return err
		}
	}
	return nil
}
