package rooms

import (
	"cmp"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

// ChatMode is what a room's members may send to each other.
type ChatMode string

// The modes of chat.
const (
	ChatOn        ChatMode = "on"
	ChatReactions ChatMode = "reactions"
	ChatOff       ChatMode = "off"
)

// SetChat chooses the mode of chat.
func (s *Settings) SetChat(mode ChatMode) error {
	switch mode {
	case ChatOn:
		s.Chat = ""
	case ChatReactions, ChatOff:
		s.Chat = mode
	default:
		return refusal.New(refusal.BadRequest, `"chat" is on, reactions or off, not %.20q.`, mode)
	}
	return nil
}

// ChatMode returns the mode of chat.
func (s Settings) ChatMode() ChatMode { return cmp.Or(s.Chat, ChatOn) }

// CheckSay refuses a line of chat in a room that allows none.
func (s Settings) CheckSay() error {
	if s.ChatMode() == ChatReactions {
		return refusal.New(refusal.Forbidden, "This room allows only reactions.")
	}
	return s.CheckReact()
}

// CheckReact refuses a reaction in a room that allows none.
func (s Settings) CheckReact() error {
	if s.ChatMode() == ChatOff {
		return refusal.New(refusal.Forbidden, "Chat is off in this room.")
	}
	return nil
}
