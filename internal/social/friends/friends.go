// Package friends keeps friendships, requests for them, and blocks.
//
// Two players' records cannot change together on a cluster, so no fact is kept twice.
// A friendship is one record that both share, and a block is in the blocker's record.
// Each player's contacts say only which friendships to look for. They are written
// first, so a node that dies half way leaves at worst a contact that leads nowhere.
package friends

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/telemetry"
)

const (
	maxFriends  = 200 // with the requests that the player has sent
	maxReceived = 100
	requestLife = 30 * 24 * time.Hour
)

var errNoPlayer = refusal.New(refusal.NotFound, "There is no such player.")

// State is how far a friendship has come, as one of the two sees it.
type State string

// The states of a friendship.
const (
	Sent     State = "sent"
	Received State = "received"
	Friends  State = "friends"
)

// Friend is the other player in a friendship or a request.
type Friend struct {
	Player player.Player
	State  State
	Since  time.Time // when it came to that state
}

// friendship is the record that two players share.
type friendship struct {
	AskedBy  string    `json:"askedBy"`
	Accepted bool      `json:"accepted,omitzero"`
	Since    time.Time `json:"since"`
}

// pairID names the friendship of two players, in either order.
func pairID(a, b string) string { return min(a, b) + "/" + max(a, b) }

// with returns the friendship as it looks to the player who is not other.
func (f *friendship) with(other player.Player) Friend {
	state := Sent
	switch {
	case f.Accepted:
		state = Friends
	case f.AskedBy == other.ID:
		state = Received
	}
	return Friend{Player: other, State: state, Since: f.Since}
}

// lifetime is zero, for no limit, once the request is accepted.
func (f *friendship) lifetime() time.Duration {
	if f.Accepted {
		return 0
	}
	return requestLife
}

// Service reads and changes friendships and blocks.
type Service struct {
	store       store.Store
	players     *player.Service
	telemetry   *telemetry.Telemetry
	friendships store.Table[friendship]
	contacts    store.Table[contacts]
}

// NewService returns the friendships and blocks kept in s.
func NewService(s store.Store, players *player.Service, t *telemetry.Telemetry) *Service {
	return &Service{
		store:       s,
		players:     players,
		telemetry:   t,
		friendships: store.Table[friendship]{Records: s, Format: keys.Friendship, Extra: (*friendship).lifetime},
		contacts:    store.Table[contacts]{Records: s, Format: keys.Contacts},
	}
}

// Ask sends a request to another player, or accepts theirs. It is idempotent. A request
// to someone who blocks the asker is kept like any other, and never shown to them.
func (s *Service) Ask(ctx context.Context, playerID, otherID string) (Friend, error) {
	if playerID == otherID {
		return Friend{}, refusal.New(refusal.BadRequest, "You cannot be your own friend.")
	}
	other, err := s.find(ctx, otherID)
	if err != nil {
		return Friend{}, err
	}
	if err := s.link(ctx, playerID, otherID, func(c Circle) error { return c.checkCanAsk(other) }); err != nil {
		return Friend{}, err
	}
	if err := s.link(ctx, otherID, playerID, func(c Circle) error { return c.checkCanReceive(playerID) }); err != nil {
		return Friend{}, err
	}
	f, _, err := s.friendships.Update(ctx, pairID(playerID, otherID), func(f *friendship, exists bool) error {
		switch {
		case !exists:
			f.AskedBy = playerID
		case f.Accepted || f.AskedBy == playerID:
			return store.ErrUnchanged
		default:
			f.Accepted = true
		}
		f.Since = s.store.Now()
		return nil
	})
	if err != nil {
		return Friend{}, err
	}
	s.players.Announce(ctx, playerID, otherID)
	return f.with(other), nil
}

// End withdraws or declines a request, or ends a friendship. It is idempotent.
func (s *Service) End(ctx context.Context, playerID, otherID string) error {
	if uuid.Validate(otherID) != nil {
		return errNoPlayer
	}
	existed, err := s.friendships.Remove(ctx, pairID(playerID, otherID))
	if err != nil || !existed {
		return err
	}
	s.players.Announce(ctx, playerID, otherID)
	return errors.Join(s.unlink(ctx, playerID, otherID), s.unlink(ctx, otherID, playerID))
}

// find returns a player who is neither banned nor deleted.
func (s *Service) find(ctx context.Context, playerID string) (player.Player, error) {
	account, err := s.players.Get(ctx, playerID)
	if err == nil && account.Banned {
		err = errNoPlayer
	}
	return account.Player, err
}
