package wire

import "github.com/impatience-race/impatience/internal/player"

// NamesMessage is the live socket's message for players' present names.
func NamesMessage(players []player.Player) []byte {
	return Encode(struct {
		Type    string          `json:"type"`
		Players []player.Player `json:"players"`
	}{"names", players})
}
