package wire

import (
	"slices"
	"strings"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

// ChatLine is something that a member of a room said.
type ChatLine struct {
	ID       int    `json:"id"`
	PlayerID string `json:"playerId"`
	Name     string `json:"name"`
	Text     string `json:"text"`
	At       int64  `json:"at"`
	Key      string `json:"key,omitzero"`
}

// Chat is the message for lines of chat.
func Chat(lines []ChatLine) []byte {
	return Encode(struct {
		Type  string     `json:"type"`
		Lines []ChatLine `json:"lines"`
	}{"chat", lines})
}

// ChatEdit is the message for changes to lines already sent: the ids of those to remove, and authors' new names by id.
func ChatEdit(removed []int, names map[string]string) []byte {
	return Encode(struct {
		Type    string            `json:"type"`
		Removed []int             `json:"removed"`
		Names   map[string]string `json:"names"`
	}{"chat_edit", removed, names})
}

var reactions = []string{"clap", "fire", "wow", "laugh", "oops", "gg"}

// CheckReaction refuses a reaction that the protocol does not have.
func CheckReaction(reaction string) error {
	if !slices.Contains(reactions, reaction) {
		return refusal.New(refusal.BadRequest, "A reaction is one of %s.", strings.Join(reactions, ", "))
	}
	return nil
}

// Reaction is the message for a member's one-tap response.
func Reaction(playerID, reaction string) []byte {
	return Encode(struct {
		Type     string `json:"type"`
		PlayerID string `json:"playerId"`
		Reaction string `json:"reaction"`
	}{"reaction", playerID, reaction})
}
