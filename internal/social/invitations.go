package social

import (
	"context"
	"time"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/social/friends"
	"github.com/impatience-race/impatience/internal/social/inbox"
)

const invitationLife = 24 * time.Hour

// Item is an inbox's item with its sender, who is zero if it has none.
type Item struct {
	inbox.Item
	From player.Player
}

// Waiting is all that awaits a player's answer, the latest first.
type Waiting struct {
	Items    []Item
	Requests []friends.Friend
}

// Invite puts an invitation to a room in a friend's inbox.
func (s *Service) Invite(ctx context.Context, from player.Player, toID, roomCode string) (Item, error) {
	return s.invite(ctx, from, toID, inbox.News{RoomCode: roomCode}, invitationLife)
}

// InviteToCup puts an invitation to a cup in a friend's inbox for that long.
func (s *Service) InviteToCup(ctx context.Context, from player.Player, toID, cupID string, life time.Duration) (Item, error) {
	return s.invite(ctx, from, toID, inbox.News{CupID: cupID}, life)
}

// invite gives anyone but a friend the one refusal, which says nothing of whether they exist, are online or block the sender.
func (s *Service) invite(ctx context.Context, from player.Player, toID string, news inbox.News, life time.Duration) (Item, error) {
	circle, err := s.circle(ctx, from.ID)
	if err != nil {
		return Item{}, err
	}
	if circle.Find(toID).State != friends.Friends {
		return Item{}, refusal.New(refusal.Forbidden, "Only friends can be invited. Send anyone else the link.")
	}
	news.Kind, news.FromID = inbox.Invitation, from.ID
	item, err := s.Inbox.Post(ctx, toID, news, life)
	return Item{item, from}, err
}

// Waiting returns a player's inbox and the friend requests that they have received. It leaves
// out items from the banned, the deleted and the blocked, and invitations from former friends.
func (s *Service) Waiting(ctx context.Context, playerID string) (Waiting, error) {
	circle, err := s.circle(ctx, playerID)
	if err != nil {
		return Waiting{}, err
	}
	items, err := s.Inbox.Items(ctx, playerID)
	if err != nil {
		return Waiting{}, err
	}
	var senderIDs []string
	for _, item := range items {
		if item.FromID != "" && !circle.Blocks(item.FromID) {
			senderIDs = append(senderIDs, item.FromID)
		}
	}
	senders, _, err := s.players.Lookup(ctx, senderIDs)
	if err != nil {
		return Waiting{}, err
	}
	waiting := Waiting{Requests: circle.In(friends.Received)}
	for _, item := range items {
		sender, found := senders[item.FromID]
		friend := circle.Find(item.FromID)
		switch {
		case item.FromID != "" && (!found || sender.Banned):
		case item.Kind == inbox.Invitation && (friend.State != friends.Friends || item.At.Before(friend.Since)):
		default:
			waiting.Items = append(waiting.Items, Item{item, sender.Player})
		}
	}
	return waiting, nil
}
