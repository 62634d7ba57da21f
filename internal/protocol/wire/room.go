package wire

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/match"
)

// Room is a room as clients see it. It never holds a server-picked deal.
type Room struct {
	Code         string            `json:"code"`
	Game         string            `json:"game"`
	Mode         match.Mode        `json:"mode"`
	Day          *string           `json:"day"`
	Phase        string            `json:"phase"`
	HostID       *string           `json:"hostId"`
	Title        *string           `json:"title"`
	Public       bool              `json:"public"`
	Seats        int               `json:"seats"`
	Difficulty   solver.Difficulty `json:"difficulty"`
	TimeLimitS   *int              `json:"timeLimitS"`
	Rated        bool              `json:"rated"`
	DealCode     *string           `json:"dealCode"`
	DealWinnable *bool             `json:"dealWinnable"`
	FirstTo      int               `json:"firstTo"`
	Locked       bool              `json:"locked"`
	AutoStartAt  *int64            `json:"autoStartAt"`
	Members      []Member          `json:"members"`
	Audience     int               `json:"audience"`
	Series       Series            `json:"series"`
	Race         *Race             `json:"race,omitzero"`
}

// Member is one of a room's people or bots.
type Member struct {
	PlayerID string  `json:"playerId"`
	Name     string  `json:"name"`
	Role     string  `json:"role"`
	Ready    bool    `json:"ready"`
	Online   bool    `json:"online"`
	Bot      bool    `json:"bot"`
	Level    *string `json:"level"`
	Waiting  bool    `json:"waiting"`
	Idle     bool    `json:"idle"`
}

// Series is a room's running score.
type Series struct {
	RaceCount int     `json:"raceCount"`
	WinnerID  *string `json:"winnerId"`
	Tallies   []Tally `json:"tallies"`
}

// Tally is how one racer stands in a series.
type Tally struct {
	PlayerID string `json:"playerId"`
	Name     string `json:"name"`
	RacesWon int    `json:"racesWon"`
}

// Race is a room's current or latest race.
type Race struct {
	ID           string             `json:"id"`
	Game         string             `json:"game"`
	Difficulty   *solver.Difficulty `json:"difficulty"`
	DealWinnable *bool              `json:"dealWinnable"`
	Rated        bool               `json:"rated"`
	StartsAt     int64              `json:"startsAt"`
	EndsAt       *int64             `json:"endsAt"`
	Ghost        *Ghost             `json:"ghost"`
	Racers       []Racer            `json:"racers"`
}

// Racer is an entrant in a race.
type Racer struct {
	PlayerID string `json:"playerId"`
	Name     string `json:"name"`
	Bot      bool   `json:"bot"`
}

// NewRace returns the race of a spec, which now ends at endsAt.
func NewRace(spec match.Spec, endsAt time.Time) *Race {
	return &Race{
		ID:           spec.ID,
		Game:         spec.Game(),
		Difficulty:   OrNull(spec.Difficulty),
		DealWinnable: Winnable(spec.Difficulty, spec.Lost),
		Rated:        spec.Rated,
		StartsAt:     spec.StartsAt.UnixMilli(),
		EndsAt:       deadline(spec.Mode, endsAt),
		Ghost:        newGhost(spec.Format),
		Racers:       Each(spec.Racers, newRacer),
	}
}

func newRacer(r match.Racer) Racer { return Racer{PlayerID: r.ID, Name: r.Name, Bot: r.Bot != ""} }

// RoomMessage wraps an encoded Room.
func RoomMessage(room json.RawMessage, now time.Time) []byte {
	return fmt.Appendf(nil, `{"type":"room","now":%d,"room":%s}`, now.UnixMilli(), []byte(room))
}

// Directory is a page of the public rooms.
type Directory struct {
	Rooms      []Room  `json:"rooms"`
	NextCursor *string `json:"nextCursor"`
}

// RoomsMessage is the live socket's message for a page of the public rooms.
func RoomsMessage(page Directory) []byte {
	return Encode(struct {
		Type string `json:"type"`
		Directory
	}{"rooms", page})
}
