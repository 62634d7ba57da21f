package friends

import (
	"context"
	"slices"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

// Circle is a player's friends and requests. It leaves out anyone who is banned or
// deleted, and the requests of those whom the player blocks.
type Circle struct {
	members []Friend
	blocked entries
	unused  map[string]bool // the links with no friendship behind them
	deleted []string
}

// All returns the friends and the requests, sent and received.
func (c Circle) All() []Friend { return c.members }

// In returns those in one state, the latest first.
func (c Circle) In(state State) []Friend {
	return slices.DeleteFunc(slices.Clone(c.members), func(f Friend) bool { return f.State != state })
}

// FriendIDs returns the ids of those who are friends.
func (c Circle) FriendIDs() []string {
	var ids []string
	for _, f := range c.In(Friends) {
		ids = append(ids, f.Player.ID)
	}
	return ids
}

// Find returns one of the circle, or the zero Friend.
func (c Circle) Find(playerID string) Friend {
	if i := slices.IndexFunc(c.members, func(f Friend) bool { return f.Player.ID == playerID }); i >= 0 {
		return c.members[i]
	}
	return Friend{}
}

// Deleted returns the deleted players whose friendships or requests are still stored.
func (c Circle) Deleted() []string { return c.deleted }

// Blocks reports whether the circle's owner blocks a player.
func (c Circle) Blocks(playerID string) bool { return c.blocked.has(playerID) }

func (c Circle) checkCanAsk(other player.Player) error {
	state := c.Find(other.ID).State
	switch {
	case c.Blocks(other.ID):
		return refusal.New(refusal.WrongPhase, "You have blocked %s. Unblock them first.", other.Name)
	case state != Sent && state != Friends && len(c.members)-len(c.In(Received)) >= maxFriends:
		return refusal.New(refusal.WrongPhase, "You can have %d friends, counting the requests that you have sent. Remove one first.", maxFriends)
	}
	return nil
}

func (c Circle) checkCanReceive(askerID string) error {
	if c.Find(askerID).State == "" && len(c.In(Received)) >= maxReceived {
		return refusal.New(refusal.WrongPhase, "That player already has %d requests to answer.", maxReceived)
	}
	return nil
}

// Circle returns a player's friends and requests.
func (s *Service) Circle(ctx context.Context, playerID string) (Circle, error) {
	c, err := s.contactsOf(ctx, playerID)
	if err != nil {
		return Circle{}, err
	}
	return s.resolve(ctx, playerID, c)
}

// resolve follows a player's links.
func (s *Service) resolve(ctx context.Context, playerID string, c contacts) (Circle, error) {
	circle := Circle{blocked: c.Blocked, unused: map[string]bool{}}
	if len(c.Links) == 0 {
		return circle, nil
	}
	pairIDs := make([]string, len(c.Links))
	for i, e := range c.Links {
		pairIDs[i] = pairID(playerID, e.ID)
	}
	unreadable := map[string]bool{}
	friendships, err := s.friendships.GetReadable(ctx, pairIDs, func(id string, err error) {
		unreadable[id] = true
		s.telemetry.Skipped(err)
	})
	if err != nil {
		return Circle{}, err
	}
	var others []string
	for i, e := range c.Links {
		_, exists := friendships[pairIDs[i]]
		circle.unused[e.ID] = !exists && !unreadable[pairIDs[i]]
		if exists && !circle.Blocks(e.ID) {
			others = append(others, e.ID)
		}
	}
	accounts, deleted, err := s.players.Lookup(ctx, others)
	if err != nil {
		return Circle{}, err
	}
	circle.deleted = deleted
	for _, id := range others {
		if account, found := accounts[id]; found && !account.Banned {
			f := friendships[pairID(playerID, id)]
			circle.members = append(circle.members, f.with(account.Player))
		}
	}
	slices.SortStableFunc(circle.members, func(a, b Friend) int { return b.Since.Compare(a.Since) })
	return circle, nil
}
