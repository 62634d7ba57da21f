package apiclient

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/impatience-race/impatience/engine"
)

// message is the fields that a racer needs of any message from the server.
type message struct {
	Type, RaceID, Code, State string
	Message                   string
	Now, FrozenUntil          int64
	Seq, Epoch                int
	Room                      room
	Opening                   engine.Layout
}

type room struct {
	Phase, HostID string
	Members       []member
	Series        struct{ RaceCount int }
	Race          struct {
		ID, Game string
		StartsAt int64
	}
}

func (r *room) bots() (n int) {
	for _, m := range r.Members {
		if m.Bot {
			n++
		}
	}
	return n
}

type member struct {
	PlayerID, Role string
	Ready, Bot     bool
}

func (s *session) hear(ctx context.Context, frame []byte) error {
	var m message
	if err := json.Unmarshal(frame, &m); err != nil {
		return err
	}
	if s.Overhear != nil {
		s.Overhear(frame)
	}
	aboutRun := s.run != nil && m.RaceID == s.run.RaceID
	switch {
	case m.Type == "room":
		s.hearRoom(&m)
	case m.Type == "board":
		return s.hearBoard(ctx, &m)
	case m.Type == "error":
		s.hearError(&m)
	case m.Type == "ack" && aboutRun:
		s.run.confirm(m.Seq)
		s.hearFreeze(&m)
	case m.Type == "result" && aboutRun:
		s.run.Result, s.boarded = frame, false
		s.finish()
	}
	return nil
}

func (s *session) hearRoom(m *message) {
	if s.room.Phase == "" && !s.lostAt.IsZero() && s.Reconnected != nil {
		s.Reconnected(time.Since(s.lostAt))
	}
	s.room, s.readied = m.Room, false
	s.start = time.Now().Add(time.Duration(m.Room.Race.StartsAt-m.Now) * time.Millisecond)
	if s.run != nil && s.run.RaceID != m.Room.Race.ID {
		s.boarded = false
		s.finish()
	}
}

func (s *session) hearFreeze(m *message) {
	if m.FrozenUntil > 0 {
		s.run.thaw = s.start.Add(time.Duration(m.FrozenUntil-s.room.Race.StartsAt) * time.Millisecond)
	}
}

func (s *session) hearError(m *message) {
	switch {
	case m.Code == "unavailable" || m.Code == "rate_limited":
		s.quietUntil, s.readied = time.Now().Add(retryDelay), false
		if m.Seq > 0 && s.boarded {
			s.sent = s.run.stored
		}
		if m.Seq > 0 && s.Postponed != nil {
			s.Postponed(m.Code, m.Message)
		}
	case m.Seq > 0 && s.boarded:
		s.refused, s.boarded = m, false
	}
}

func (s *session) hearBoard(ctx context.Context, m *message) error {
	refused := s.refused
	s.refused = nil
	if s.run == nil {
		// A board can trail its race's result, as the answer to a late move.
		if s.room.Phase != "racing" || m.RaceID != s.room.Race.ID || slices.Contains(s.raced, m.RaceID) {
			return nil
		}
		if err := s.begin(ctx, m); err != nil {
			return err
		}
		refused = nil
	}
	s.run.rewind(m.Seq)
	s.hearFreeze(m)
	s.boarded, s.sent, s.epoch = m.State == "racing", m.Seq, m.Epoch
	switch {
	case refused == nil:
	case refused.Code == "bad_seq" && m.Seq < refused.Seq-1: // the store lost moves, which go again
	default:
		s.run.Refusals = append(s.run.Refusals, refused.Code)
		s.run.giveUp()
		s.boarded = s.boarded && refused.Code != "not_racing"
	}
	return nil
}

func (s *session) begin(ctx context.Context, board *message) error {
	game, err := engine.GameByID(s.room.Race.Game)
	if err != nil {
		return err
	}
	opening, err := game.NewPosition(board.Opening)
	if err != nil {
		return err
	}
	moves, err := s.Plan(ctx, opening)
	const remembered = 16
	s.raced = append(s.raced[max(len(s.raced)-remembered, 0):], board.RaceID)
	s.run = &Run{RaceID: board.RaceID, Moves: moves, start: s.start}
	return err
}
