package wire

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/lobby"
	"github.com/impatience-race/impatience/match"
)

// Room is a room as clients see it. It never holds a server-picked deal.
type Room struct {
	Code         string            `json:"code"`
	Game         string            `json:"game"`
	Mode         match.Mode        `json:"mode"`
	Day          *string           `json:"day"`
	Phase        lobby.Phase       `json:"phase"`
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

// NewRoom returns r as it looks at now.
func NewRoom(r *lobby.Room, now time.Time) Room {
	s := r.Settings
	room := Room{
		Code:         r.Code,
		Game:         s.Game,
		Mode:         r.Format.Mode,
		Day:          dayOf(r.Format),
		Phase:        r.Phase(now),
		HostID:       orNull(r.HostID),
		Title:        orNull(s.Title),
		Public:       s.Public,
		Seats:        s.Seats,
		Difficulty:   s.Difficulty,
		Rated:        s.Rated,
		DealWinnable: winnable(s.Deal.Difficulty, s.Deal.Lost),
		FirstTo:      s.FirstTo,
		Locked:       s.Locked,
		Members:      each(r.Members, newMember),
		Series: Series{
			RaceCount: r.Series.Races,
			WinnerID:  orNull(r.Series.WinnerID),
			Tallies:   each(r.Series.Wins, func(t lobby.Tally) Tally { return Tally{t.ID, t.Name, t.Wins} }),
		},
	}
	if room.Mode.Timed() {
		room.TimeLimitS = new(int(s.TimeLimit / time.Second))
	}
	if s.Deal.Code != "" && r.Format.Day == "" {
		room.DealCode = new(s.Deal.Code)
	}
	if at, ok := r.NextStart(now); ok {
		room.AutoStartAt = instant(at)
	}
	for _, crowd := range r.Audience {
		room.Audience += crowd.Size
	}
	if r.Race != nil {
		spec := r.Race.Spec
		room.Race = &Race{
			ID:           spec.ID,
			Game:         spec.Game(),
			Difficulty:   orNull(spec.Difficulty),
			DealWinnable: winnable(spec.Difficulty, spec.Lost),
			Rated:        spec.Rated,
			StartsAt:     spec.StartsAt.UnixMilli(),
			EndsAt:       deadline(spec.Mode, r.Race.EndsAt),
			Ghost:        newGhost(spec.Format),
			Racers:       each(spec.Racers, newRacer),
		}
	}
	return room
}

// NewRooms is NewRoom for a list.
func NewRooms(list []*lobby.Room, now time.Time) []Room {
	return each(list, func(r *lobby.Room) Room { return NewRoom(r, now) })
}

func newMember(m lobby.Member) Member {
	role := "watcher"
	if m.Seated {
		role = "racer"
	}
	return Member{
		PlayerID: m.ID,
		Name:     m.Name,
		Role:     role,
		Ready:    m.Ready(),
		Online:   m.Online() || m.Bot != "",
		Bot:      m.Bot != "",
		Level:    orNull(m.Bot),
		Waiting:  m.WantsSeat && !m.Seated,
		Idle:     m.Idle,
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
func RoomsMessage(topic string, page Directory) []byte {
	return Encode(struct {
		Type  string `json:"type"`
		Topic string `json:"topic"`
		Directory
	}{"rooms", topic, page})
}
