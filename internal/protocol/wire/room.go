package wire

import (
	"cmp"
	"encoding/json"
	"fmt"
	"time"

	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/match"
)

// Room is a room as clients see it. It never holds a server-picked deal.
type Room struct {
	Code          string            `json:"code"`
	Game          string            `json:"game"`
	Mode          match.Mode        `json:"mode"`
	Day           *string           `json:"day"`
	Phase         string            `json:"phase"`
	HostID        *string           `json:"hostId"`
	OwnerID       *string           `json:"ownerId"`
	OwnerName     *string           `json:"ownerName"`
	Title         *string           `json:"title"`
	Public        bool              `json:"public"`
	Seats         int               `json:"seats"`
	Difficulty    solver.Difficulty `json:"difficulty"`
	TimeLimitS    *int              `json:"timeLimitS"`
	FinishWindowS *int              `json:"finishWindowS"`
	Rated         bool              `json:"rated"`
	DealCode      *string           `json:"dealCode"`
	DealWinnable  *bool             `json:"dealWinnable"`
	FirstTo       int               `json:"firstTo"`
	Locked        bool              `json:"locked"`
	HostStarts    bool              `json:"hostStarts"`
	Chat          string            `json:"chat"`
	AutoStartAt   *int64            `json:"autoStartAt"`
	Members       []Member          `json:"members"`
	Audience      int               `json:"audience"`
	RemovedCount  int               `json:"removedCount"`
	Series        Series            `json:"series"`
	Race          *Race             `json:"race,omitzero"`
	Cup           *RoomCup          `json:"cup,omitzero"`
}

// Member is one of a room's people or bots.
type Member struct {
	PlayerID    string  `json:"playerId"`
	Name        string  `json:"name"`
	Role        string  `json:"role"`
	Ready       bool    `json:"ready"`
	Online      bool    `json:"online"`
	Bot         bool    `json:"bot"`
	Level       *string `json:"level"`
	Waiting     bool    `json:"waiting"`
	Learning    bool    `json:"learning"`
	Idle        bool    `json:"idle"`
	StartDelayS int     `json:"startDelayS"`
	Barred      string  `json:"barred,omitzero"`
}

// Series is a room's running score.
type Series struct {
	RaceCount int              `json:"raceCount"`
	WinnerID  *string          `json:"winnerId"`
	Tallies   []Tally          `json:"tallies"`
	Standings []SeriesStanding `json:"standings"`
	Races     []SeriesRace     `json:"races"`
}

// SeriesStanding is one racer's points in a series.
type SeriesStanding struct {
	Tally
	Bot    bool  `json:"bot"`
	Place  int   `json:"place"`
	Points int   `json:"points"`
	Clears int   `json:"clears"`
	TimeMs int64 `json:"timeMs"`
}

// SeriesRace is a finished race of a series.
type SeriesRace struct {
	RaceID   string  `json:"raceId"`
	Number   int     `json:"number"`
	Game     string  `json:"game"`
	EndedAt  int64   `json:"endedAt"`
	WinnerID *string `json:"winnerId"`
}

// Tally is one racer's wins in a series.
type Tally struct {
	PlayerID string `json:"playerId"`
	Name     string `json:"name"`
	RacesWon int    `json:"racesWon"`
}

// Race is a room's current or latest race.
type Race struct {
	ID            string             `json:"id"`
	Game          string             `json:"game"`
	Difficulty    *solver.Difficulty `json:"difficulty"`
	DealWinnable  *bool              `json:"dealWinnable"`
	Rated         bool               `json:"rated"`
	StartsAt      int64              `json:"startsAt"`
	EndsAt        *int64             `json:"endsAt"`
	FinishWindowS *int               `json:"finishWindowS"`
	Ghost         *Ghost             `json:"ghost"`
	Racers        []Racer            `json:"racers"`
	MissedBy      []string           `json:"missedBy,omitempty"`
	Cup           RaceCup            `json:"cup,omitzero"`
}

// Racer is an entrant in a race.
type Racer struct {
	PlayerID    string `json:"playerId"`
	Name        string `json:"name"`
	Bot         bool   `json:"bot"`
	StartDelayS int    `json:"startDelayS"`
}

// NewRace returns the race of a spec, which now ends at endsAt.
func NewRace(spec match.Spec, endsAt time.Time) *Race {
	race := &Race{
		ID:           spec.ID,
		Game:         spec.Game(),
		Difficulty:   OrNull(spec.Difficulty),
		DealWinnable: Winnable(spec.Difficulty, spec.Lost),
		Rated:        spec.Rated,
		StartsAt:     spec.StartsAt.UnixMilli(),
		EndsAt:       deadline(spec.Mode, endsAt),
		Ghost:        newGhost(spec.Format),
		Racers:       Each(spec.Racers, newRacer),
		Cup:          RaceCup(spec.Cup),
	}
	if spec.Mode.Timed() {
		window := cmp.Or(spec.FinishWindow, match.DefaultFinishWindow)
		race.FinishWindowS = new(Seconds(min(window, spec.EndsAt.Sub(spec.StartsAt))))
	}
	return race
}

func newRacer(r match.Racer) Racer {
	return Racer{PlayerID: r.ID, Name: r.Name, Bot: r.Bot != "", StartDelayS: Seconds(r.StartDelay)}
}

// Seconds is a duration in whole seconds.
func Seconds(d time.Duration) int { return int(d / time.Second) }

// RoomMessage wraps an encoded Room.
func RoomMessage(room json.RawMessage, now time.Time) []byte {
	return fmt.Appendf(nil, `{"type":"room","now":%d,"room":%s}`, now.UnixMilli(), []byte(room))
}

// Visit is an entry in a player's list of rooms, as their download has it.
type Visit struct {
	Code      string `json:"code"`
	Owner     bool   `json:"owner"`
	VisitedAt int64  `json:"visitedAt"`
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
