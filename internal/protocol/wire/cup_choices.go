package wire

import (
	"encoding/json"

	"github.com/impatience-race/impatience/engine/solver"
)

// CupChoices are a cup's settings as a client sends them. Those left out stay as they are.
type CupChoices struct {
	Choices
	Description  *string       `json:"description"`
	Pace         *string       `json:"pace"`
	Format       *string       `json:"format"`
	Rounds       []RoundChoice `json:"rounds"`
	BreakS       *int32        `json:"breakS"`
	BalanceTeams *bool         `json:"balanceTeams"`
	Repeat       *string       `json:"repeat"`
	TimeZone     *string       `json:"timeZone"`

	// Each of these can be written in several ways.
	StartsAt json.RawMessage `json:"startsAt"`
	EndsAt   json.RawMessage `json:"endsAt"`
	Teams    json.RawMessage `json:"teams"`
}

// RoundChoice is what a client asks of one round.
type RoundChoice struct {
	Game       string            `json:"game"`
	Difficulty solver.Difficulty `json:"difficulty"`
}

// DuelChoices are a challenge as a client sends it.
type DuelChoices struct {
	PlayerID string `json:"playerId"`
	RoundChoice
	TimeLimitS *int32 `json:"timeLimitS"`
}
