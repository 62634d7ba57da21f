package roomstore

import (
	"context"
	"errors"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/impatience-race/impatience/internal/player/usertext"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
)

// ChatKept is how many of a room's lines are stored.
const ChatKept = 50

const maxChatKey = 64

// ChatLine is something a member said.
type ChatLine struct {
	ID       int       `json:"id"` // counts up in each room
	PlayerID string    `json:"playerId"`
	Name     string    `json:"name"`
	Text     string    `json:"text"`
	At       time.Time `json:"at"`
	Key      string    `json:"key,omitzero"` // the sender's idempotency key
}

// Erase empties a line. It keeps its place, so that its id is not used again.
func (l *ChatLine) Erase() { *l = ChatLine{ID: l.ID, At: l.At} }

// Erased reports whether the line has been erased.
func (l ChatLine) Erased() bool { return l.PlayerID == "" }

// Reaction is a member's one-tap response. It is passed on and not kept.
type Reaction struct {
	PlayerID string `json:"playerId"`
	Reaction string `json:"reaction"`
}

// Chat returns a room's latest lines, oldest first, erased ones included.
func (s *Store) Chat(ctx context.Context, code string) ([]ChatLine, error) {
	lines, _, err := s.chats.Get(ctx, code)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	return lines, err
}

// Say adds a line to a room's chat, unless it still has one from that member under the
// same key. key may be empty.
func (s *Store) Say(ctx context.Context, code string, from rooms.Member, text, key string) error {
	if utf8.RuneCountInString(key) > maxChatKey {
		return refusal.New(refusal.BadRequest, `"key" can have up to %d characters.`, maxChatKey)
	}
	text, err := usertext.ChatLine(text)
	if err != nil {
		return err
	}
	line := ChatLine{PlayerID: from.ID, Name: from.Name, Text: text, At: s.store.Now(), Key: key}
	repeat := func(l ChatLine) bool { return l.PlayerID == from.ID && l.Key == key }
	_, _, err = s.chats.Update(ctx, code, func(lines *[]ChatLine, _ bool) error {
		if key != "" && slices.ContainsFunc(*lines, repeat) {
			return store.ErrUnchanged
		}
		// A chat can expire under a room that is still in use; starting from the
		// clock keeps its ids rising all the same.
		line.ID = int(line.At.Unix())
		if n := len(*lines); n > 0 {
			line.ID = (*lines)[n-1].ID + 1
		}
		*lines = append((*lines)[max(len(*lines)-ChatKept+1, 0):], line)
		return nil
	})
	if err == nil {
		_ = s.publish(ctx, code, Notice{Chat: true}) // hubs also poll the chat
	}
	return err
}

// EditChat applies edit to each stored line of a room's chat.
func (s *Store) EditChat(ctx context.Context, code string, edit func(*ChatLine)) error {
	changed := false
	_, _, err := s.chats.Update(ctx, code, func(lines *[]ChatLine, _ bool) error {
		before := slices.Clone(*lines)
		for i := range *lines {
			edit(&(*lines)[i])
		}
		changed = !slices.Equal(before, *lines)
		if !changed {
			return store.ErrUnchanged
		}
		return nil
	})
	if err == nil && changed {
		_ = s.publish(ctx, code, Notice{Chat: true}) // hubs also poll the chat
	}
	return err
}

// React passes a member's reaction on to the room.
func (s *Store) React(ctx context.Context, code, playerID, reaction string) error {
	return s.publish(ctx, code, Notice{Reaction: &Reaction{PlayerID: playerID, Reaction: reaction}})
}
