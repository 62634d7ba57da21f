// Package view converts rooms and their chat to what clients see of them.
package view

import (
	"time"

	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/stats/points"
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
		OwnerID:      wire.OrNull(r.OwnerID),
		OwnerName:    wire.OrNull(r.OwnerName),
		Title:        wire.OrNull(s.Title),
		Public:       s.Public,
		Seats:        s.Seats,
		Difficulty:   s.Difficulty,
		Rated:        s.Rated,
		DealWinnable: wire.Winnable(s.Deal.Difficulty, s.Deal.Lost),
		FirstTo:      s.FirstTo,
		Locked:       s.Locked,
		HostStarts:   s.HostStarts,
		Chat:         string(s.ChatMode()),
		Members:      wire.Each(r.Members, func(m rooms.Member) wire.Member { return member(r, m, now) }),
		RemovedCount: len(r.Kicked),
		Series:       series(r.Series),
	}
	if room.Mode.Timed() {
		room.TimeLimitS = new(wire.Seconds(s.TimeLimit))
		room.FinishWindowS = new(wire.Seconds(s.EffectiveFinishWindow()))
	}
	if !r.Format.Sealed() && !r.AwaitsLateStarter(now) {
		room.DealCode = wire.OrNull(s.Deal.Code)
	}
	if at, ok := r.NextStart(now); ok {
		room.AutoStartAt = new(at.UnixMilli())
	}
	if r.Cup.Plan.ID != "" {
		room.Cup = cup(r, room.AutoStartAt)
	}
	for _, audience := range r.Audience {
		room.Audience += audience.Size
	}
	if r.Race != nil {
		room.Race = wire.NewRace(r.Race.Spec, r.Race.EndsAt)
		room.Race.MissedBy = r.Race.LeftEarly
	}
	return room
}

// Rooms is Room for a list.
func Rooms(list []*rooms.Room, now time.Time) []wire.Room {
	return wire.Each(list, func(r *rooms.Room) wire.Room { return Room(r, now) })
}

func cup(r *rooms.Room, nextStartAt *int64) *wire.RoomCup {
	plan := r.Cup.Plan
	c := &wire.RoomCup{ID: plan.ID, Title: plan.Title, State: "running", Rounds: plan.Rounds, Round: r.Cup.Begun, NextStartAt: nextStartAt}
	if next := r.Cup.NextRound(); next != 0 {
		c.NextRound = &next
	}
	switch {
	case plan.Cancelled:
		c.State = "cancelled"
	case r.Cup.Over():
		c.State = "finished"
	case r.Cup.Begun == 0:
		c.State = "scheduled"
	}
	return c
}

func member(r *rooms.Room, m rooms.Member, now time.Time) wire.Member {
	role := "watcher"
	if m.Seated {
		role = "racer"
	}
	return wire.Member{
		PlayerID:    m.ID,
		Name:        m.Name,
		Role:        role,
		Ready:       m.Ready() || m.Queued || m.Seated && r.Traits().Planned,
		Online:      m.Online() || m.Bot != "",
		Bot:         m.Bot != "",
		Level:       wire.OrNull(m.Bot),
		Waiting:     m.WantsSeat && !m.Seated,
		Learning:    m.Learning(now),
		Idle:        m.Idle,
		StartDelayS: wire.Seconds(r.StartDelays[m.ID]),
		Barred:      string(r.Cup.Barred(m.ID)),
	}
}

func series(s rooms.Series) wire.Series {
	totals := wire.Each(s.Scores, func(score rooms.Score) points.Total { return score.Total })
	return wire.Series{
		RaceCount: s.Races,
		WinnerID:  wire.OrNull(s.WinnerID),
		Tallies: wire.Each(s.Wins, func(t rooms.Tally) wire.Tally {
			return wire.Tally{PlayerID: t.ID, Name: t.Name, RacesWon: t.Wins}
		}),
		Standings: wire.Each(s.Scores, func(score rooms.Score) wire.SeriesStanding {
			return wire.SeriesStanding{
				Tally:  wire.Tally{PlayerID: score.ID, Name: score.Name, RacesWon: s.WinsOf(score.ID)},
				Bot:    score.Bot,
				Place:  points.Place(totals, score.Total),
				Points: score.Points,
				Clears: score.Clears,
				TimeMs: score.Time.Milliseconds(),
			}
		}),
		Races: wire.Each(s.History, func(r rooms.PastRace) wire.SeriesRace {
			return wire.SeriesRace{RaceID: r.RaceID, Number: r.Number, Game: r.Game, EndedAt: r.EndedAt.UnixMilli(), WinnerID: wire.OrNull(r.WinnerID)}
		}),
	}
}

// Chat returns lines of chat.
func Chat(lines []roomstore.ChatLine) []wire.ChatLine {
	return wire.Each(lines, func(l roomstore.ChatLine) wire.ChatLine {
		return wire.ChatLine{ID: l.ID, PlayerID: l.PlayerID, Name: l.Name, Text: l.Text, At: l.At.UnixMilli(), Key: l.Key}
	})
}
