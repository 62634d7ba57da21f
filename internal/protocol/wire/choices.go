package wire

import "github.com/impatience-race/impatience/engine/solver"

// Choices are a room's settings as a client sends them. Those left out stay as they are.
type Choices struct {
	Game          *string            `json:"game"`
	Title         *string            `json:"title"`
	Public        *bool              `json:"public"`
	Seats         *int               `json:"seats"`
	Difficulty    *solver.Difficulty `json:"difficulty"`
	TimeLimitS    *int32             `json:"timeLimitS"`
	Rated         *bool              `json:"rated"`
	DealCode      *string            `json:"dealCode"`
	FirstTo       *int               `json:"firstTo"`
	Locked        *bool              `json:"locked"`
	FinishWindowS *int32             `json:"finishWindowS"`
	HostStarts    *bool              `json:"hostStarts"`
	Chat          *string            `json:"chat"`
}

// Apply sets a field to a choice, unless the client left that choice out.
func Apply[T any](field, choice *T) {
	if choice != nil {
		*field = *choice
	}
}
