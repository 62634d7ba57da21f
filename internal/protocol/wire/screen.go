package wire

import (
	"slices"
	"strings"
)

// Screen is a big screen as its displays see it.
type Screen struct {
	ID string `json:"id"`
	// HasRoom says that there is a room to follow on the screen's socket.
	HasRoom bool `json:"hasRoom"`
	// Invite is nil unless the host has chosen to show it.
	Invite *ScreenInvite `json:"invite"`
}

// ScreenInvite is the way into what a screen shows.
type ScreenInvite struct {
	Path string  `json:"path"`
	Code *string `json:"code"`
}

// ScreenView is all that a screen shows besides its room.
type ScreenView struct {
	Screen Screen `json:"screen"`
}

// ScreenMessage is the live socket's message for a screen.
func ScreenMessage(v ScreenView) []byte {
	return Encode(struct {
		Type string `json:"type"`
		ScreenView
	}{"screen", v})
}

// ForScreen returns the room with nothing in it that would let a viewer join.
func (r Room) ForScreen() Room {
	if r.Title != nil {
		r.Title = new(Mask(*r.Title, r.Code))
	}
	r.Code = ""
	return r
}

// Mask hides each word of text that holds one of secrets in any case, as a pasted invite link does.
func Mask(text string, secrets ...string) string {
	words := strings.Split(text, " ")
	for i, word := range words {
		holds := func(secret string) bool {
			return secret != "" && strings.Contains(strings.ToUpper(word), strings.ToUpper(secret))
		}
		if slices.ContainsFunc(secrets, holds) {
			words[i] = "••••••"
		}
	}
	return strings.Join(words, " ")
}
