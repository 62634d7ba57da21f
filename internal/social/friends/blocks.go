package friends

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
)

const maxBlocks = 500

// Block is a player whom someone has blocked.
type Block struct {
	Player player.Player
	At     time.Time
}

// Block ends any friendship with another player, and keeps out their requests, invitations
// and chat. They are not told. It is idempotent.
func (s *Service) Block(ctx context.Context, playerID, otherID string) error {
	if playerID == otherID {
		return refusal.New(refusal.BadRequest, "You cannot block yourself.")
	}
	if _, err := s.find(ctx, otherID); err != nil {
		return err
	}
	_, _, err := s.contacts.Update(ctx, playerID, func(c *contacts, _ bool) error {
		switch {
		case c.Blocked.has(otherID):
			return store.ErrUnchanged
		case len(c.Blocked) >= maxBlocks:
			return refusal.New(refusal.WrongPhase, "You can block %d players. Unblock one first.", maxBlocks)
		}
		// The friendship goes first, so that no failure leaves a blocked player a friend.
		if _, err := s.friendships.Remove(ctx, pairID(playerID, otherID)); err != nil {
			return err
		}
		c.Blocked = c.Blocked.with(otherID, s.store.Now())
		return s.store.SetRank(ctx, keys.Blockers+otherID, store.Ranked{Member: playerID}, 0)
	})
	if err != nil {
		return err
	}
	s.players.Announce(ctx, playerID, otherID)
	return s.End(ctx, playerID, otherID) // in case the blocker was accepting in another tab
}

// Unblock undoes Block, and drops any request that came meanwhile. It is idempotent.
func (s *Service) Unblock(ctx context.Context, playerID, otherID string) error {
	if uuid.Validate(otherID) != nil {
		return errNoPlayer
	}
	c, err := s.contactsOf(ctx, playerID)
	if err != nil || !c.Blocked.has(otherID) {
		return err
	}
	if err := s.End(ctx, playerID, otherID); err != nil {
		return err
	}
	if err := s.shorten(ctx, playerID, func(c *contacts) { c.Blocked = c.Blocked.without(otherID) }); err != nil {
		return err
	}
	s.players.Announce(ctx, playerID)
	return s.store.RemoveRank(ctx, keys.Blockers+otherID, playerID, 0)
}

// Blocks returns those whom a player blocks, the latest first, less the banned and the deleted.
func (s *Service) Blocks(ctx context.Context, playerID string) ([]Block, error) {
	c, err := s.contactsOf(ctx, playerID)
	if err != nil {
		return nil, err
	}
	accounts, deleted, err := s.players.Lookup(ctx, c.Blocked.ids())
	if err != nil {
		return nil, err
	}
	for _, id := range deleted { // by a release that knows no blocks, or while being blocked
		s.telemetry.Failure("cannot forget a deleted player", s.erase(ctx, id, playerID))
	}
	var blocks []Block
	for _, e := range c.Blocked {
		if account, found := accounts[e.ID]; found && !account.Banned {
			blocks = append(blocks, Block{account.Player, e.At})
		}
	}
	return blocks, nil
}

// BlockedIDs returns whom each of the players blocks, in one call to the store. It leaves
// out a player who blocks nobody, or whose record cannot be read.
func (s *Service) BlockedIDs(ctx context.Context, playerIDs ...string) (map[string][]string, error) {
	all, err := s.contacts.GetReadable(ctx, playerIDs, func(_ string, err error) { s.telemetry.Skipped(err) })
	blocked := map[string][]string{}
	for id, c := range all {
		if len(c.Blocked) > 0 {
			blocked[id] = c.Blocked.ids()
		}
	}
	return blocked, err
}

// EitherBlocks reports whether a player blocks, or is blocked by, any of others.
func (s *Service) EitherBlocks(ctx context.Context, playerID string, others ...string) (bool, error) {
	if len(others) == 0 {
		return false, nil
	}
	blocked, err := s.BlockedIDs(ctx, append([]string{playerID}, others...)...)
	return slices.ContainsFunc(others, func(id string) bool {
		return slices.Contains(blocked[playerID], id) || slices.Contains(blocked[id], playerID)
	}), err
}
