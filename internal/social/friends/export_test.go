package friends

import (
	"context"

	"golang.org/x/sync/errgroup"
)

const (
	MaxFriends  = maxFriends
	MaxReceived = maxReceived
	MaxBlocks   = maxBlocks
)

// Fill gives a player n "sent" or "received" requests, or "blocks", much sooner than one at a time would.
func (s *Service) Fill(ctx context.Context, list, playerID string, n int, newPlayer func() string) error {
	others := make(entries, n)
	var g errgroup.Group
	for i := range others {
		g.Go(func() (err error) {
			id := newPlayer()
			others[i] = entry{id, s.store.Now()}
			if asker, isRequest := map[string]string{"sent": playerID, "received": id}[list]; isRequest {
				_, err = s.friendships.Put(ctx, pairID(playerID, id), friendship{AskedBy: asker}, 0)
			}
			return err
		})
	}
	if err := g.Wait(); err != nil {
		return err
	}
	c := contacts{Links: others}
	if list == "blocks" {
		c = contacts{Blocked: others}
	}
	_, err := s.contacts.Put(ctx, playerID, c, 0)
	return err
}
