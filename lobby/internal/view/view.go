// Package view converts rooms and their chat to what clients see of them.
package view

import (
	"time"

	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
	"github.com/impatience-race/impatience/lobby/internal/roomstore"
)

// Room returns r as it looks at now. It never holds a deal that the server picked.
func Room(r *rooms.Room, now time.Time) wire.Room {
	s := r.Settings
	room := wire.Room{
		Code:         r.Code,
		Game:         s.Game,
		Mode:         r.Format.Mode,
		Day:          wire.DayOf(r.Format),
		Phase:        string(r.Phase(now)),
		HostID:       wire.OrNull(r.HostID),
		Title:        wire.OrNull(s.Title),
		Public:       s.Public,
		Seats:        s.Seats,
		Difficulty:   s.Difficulty,
		Rated:        s.Rated,
		DealWinnable: wire.Winnable(s.Deal.Difficulty, s.Deal.Lost),
		FirstTo:      s.FirstTo,
		Locked:       s.Locked,
		Members:      wire.Each(r.Members, member),
		Series:       series(r.Series),
	}
	if room.Mode.Timed() {
		room.TimeLimitS = new(int(s.TimeLimit / time.Second))
	}
	if !r.Format.Sealed() {
		room.DealCode = wire.OrNull(s.Deal.Code)
	}
	if at, ok := r.NextStart(now); ok {
		room.AutoStartAt = new(at.UnixMilli())
	}
	for _, audience := range r.Audience {
		room.Audience += audience.Size
	}
	if r.Race != nil {
		room.Race = wire.NewRace(r.Race.Spec, r.Race.EndsAt)
	}
	return room
}

// Rooms is Room for a list.
func Rooms(list []*rooms.Room, now time.Time) []wire.Room {
	return wire.Each(list, func(r *rooms.Room) wire.Room { return Room(r, now) })
}

func member(m rooms.Member) wire.Member {
	role := "watcher"
	if m.Seated {
		role = "racer"
	}
	return wire.Member{
		PlayerID: m.ID,
		Name:     m.Name,
		Role:     role,
		Ready:    m.Ready(),
		Online:   m.Online() || m.Bot != "",
		Bot:      m.Bot != "",
		Level:    wire.OrNull(m.Bot),
		Waiting:  m.WantsSeat && !m.Seated,
		Idle:     m.Idle,
	}
}

func series(s rooms.Series) wire.Series {
	return wire.Series{
		RaceCount: s.Races,
		WinnerID:  wire.OrNull(s.WinnerID),
		Tallies: wire.Each(s.Wins, func(t rooms.Tally) wire.Tally {
			return wire.Tally{PlayerID: t.ID, Name: t.Name, RacesWon: t.Wins}
		}),
	}
}

// Chat returns lines of chat.
func Chat(lines []roomstore.ChatLine) []wire.ChatLine {
	return wire.Each(lines, func(l roomstore.ChatLine) wire.ChatLine {
		return wire.ChatLine{ID: l.ID, PlayerID: l.PlayerID, Name: l.Name, Text: l.Text, At: l.At.UnixMilli(), Key: l.Key}
	})
}
