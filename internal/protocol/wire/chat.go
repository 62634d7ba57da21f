package wire

import "github.com/impatience-race/impatience/internal/rooms"

// Chat is the message for lines of chat.
func Chat(lines []rooms.ChatLine) []byte {
	type line struct {
		ID       int    `json:"id"`
		PlayerID string `json:"playerId"`
		Name     string `json:"name"`
		Text     string `json:"text"`
		At       int64  `json:"at"`
	}
	return Encode(struct {
		Type  string `json:"type"`
		Lines []line `json:"lines"`
	}{"chat", each(lines, func(l rooms.ChatLine) line { return line{l.ID, l.PlayerID, l.Name, l.Text, l.At.UnixMilli()} })})
}

// Reaction is the message for a member's reaction.
func Reaction(r rooms.Reaction) []byte {
	return Encode(struct {
		Type     string `json:"type"`
		PlayerID string `json:"playerId"`
		Reaction string `json:"reaction"`
	}{"reaction", r.PlayerID, r.Reaction})
}
