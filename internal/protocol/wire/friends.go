package wire

import (
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/social"
	"github.com/impatience-race/impatience/internal/social/friends"
	"github.com/impatience-race/impatience/internal/social/inbox"
)

// Friend is a line of a player's list of friends and requests.
type Friend struct {
	Player player.Player `json:"player"`
	State  friends.State `json:"state"`
	Online bool          `json:"online"`
	Since  int64         `json:"since"`
	Record *headToHead   `json:"record"`
}

type headToHead struct {
	Won  int `json:"won"`
	Lost int `json:"lost"`
	Tied int `json:"tied"`
}

// NewFriend converts a row.
func NewFriend(row social.Row) Friend {
	f := Friend{Player: row.Player, State: row.State, Online: row.Online, Since: row.Since.UnixMilli()}
	if row.State == friends.Friends {
		f.Record = &headToHead{row.Tally.Won, row.Tally.Lost, row.Tally.Tied}
	}
	return f
}

// FriendsMessage is the live socket's message for a player's friends.
func FriendsMessage(rows []social.Row) []byte {
	return Encode(struct {
		Type    string   `json:"type"`
		Friends []Friend `json:"friends"`
	}{"friends", Each(rows, NewFriend)})
}

// Dated is a player, and when they were blocked or asked to be friends.
type Dated struct {
	Player player.Player `json:"player"`
	At     int64         `json:"at"`
}

// NewBlock converts a block.
func NewBlock(b friends.Block) Dated { return Dated{b.Player, b.At.UnixMilli()} }

// Inbox is all that awaits a player's answer.
type Inbox struct {
	Items    []InboxItem `json:"items"`
	Requests []Dated     `json:"requests"`
}

// InboxItem is an invitation, or other news.
type InboxItem struct {
	ID        string         `json:"id"`
	Kind      inbox.Kind     `json:"kind"`
	From      *player.Player `json:"from"`
	RoomCode  *string        `json:"roomCode"`
	CupID     *string        `json:"cupId"`
	CupTitle  *string        `json:"cupTitle"`
	Outcome   *string        `json:"outcome"` // of a duel
	At        int64          `json:"at"`
	ExpiresAt int64          `json:"expiresAt"`
}

// NewInboxItem converts an item.
func NewInboxItem(item social.Item) InboxItem {
	return InboxItem{
		ID:        item.ID,
		Kind:      item.Kind,
		From:      OrNull(item.From),
		RoomCode:  OrNull(item.RoomCode),
		CupID:     OrNull(item.CupID),
		At:        item.At.UnixMilli(),
		ExpiresAt: item.ExpiresAt.UnixMilli(),
	}
}

// NewInbox converts what is waiting.
func NewInbox(w social.Waiting) Inbox {
	newRequest := func(f friends.Friend) Dated { return Dated{f.Player, f.Since.UnixMilli()} }
	return Inbox{Items: Each(w.Items, NewInboxItem), Requests: Each(w.Requests, newRequest)}
}

// InboxMessage is the live socket's message for a player's inbox.
func InboxMessage(inbox Inbox) []byte {
	return Encode(struct {
		Type string `json:"type"`
		Inbox
	}{"inbox", inbox})
}
