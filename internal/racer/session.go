package racer

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/coder/websocket"
)

// retryDelay is the wait before repeating what the server could not take just then.
const retryDelay = 250 * time.Millisecond

// session is what a racer knows on one socket. It ends with the socket.
type session struct {
	*Racer
	conn *websocket.Conn

	room  room
	start time.Time // of the room's race, on this machine's clock

	boarded bool // the run's board has come, so sent and epoch hold
	sent    int
	epoch   int
	refused *message // awaits the board that follows it
	readied bool     // or has found no cause to, since the room last changed

	quietUntil time.Time // the server has asked for a wait
	pingAt     time.Time
	skipAt     time.Time
}

type object = map[string]any

// attend connects to a node and plays there until something ends the socket.
func (s *session) attend(ctx context.Context, node string) (err error) {
	if s.conn, err = s.dial(ctx, node); err != nil {
		return err
	}
	// Ending ctx closes the socket, which also frees a write that is stuck.
	ctx, hangUp := context.WithCancelCause(ctx)
	frames := make(chan []byte)
	go func() {
		defer close(frames)
		hangUp(s.read(ctx, frames))
	}()
	defer func() {
		hangUp(nil)
		for range frames { //nolint:revive // Drained until the reader has gone.
		}
		_ = s.conn.CloseNow()
	}()

	s.pingAt = time.Now().Add(s.Silence / 3)
	alarm := time.NewTimer(0)
	defer alarm.Stop()
	for {
		select {
		case frame, open := <-frames:
			if !open {
				return context.Cause(ctx)
			}
			if err := s.hear(ctx, frame); err != nil {
				return finalError{err}
			}
		case <-alarm.C:
		}
		if s.between() && !s.Again(s.room.Series.RaceCount) {
			return errDone
		}
		alarm.Reset(time.Until(s.speak(ctx)))
	}
}

func (s *session) read(ctx context.Context, frames chan<- []byte) error {
	for {
		patient, cancel := context.WithTimeout(ctx, s.Silence)
		_, frame, err := s.conn.Read(patient)
		cancel()
		if err != nil {
			return err
		}
		frames <- frame
	}
}

// between reports whether the room is between races, and the racer has heard the last of theirs.
func (s *session) between() bool {
	return s.run == nil && (s.room.Phase == "lobby" || s.room.Phase == "results")
}

// speak sends whatever is due, and returns when there will be more.
func (s *session) speak(ctx context.Context) time.Time {
	now := time.Now()
	if !now.Before(s.pingAt) {
		s.send(ctx, object{"type": "ping", "t": now.UnixMilli()})
		s.pingAt = now.Add(s.Silence / 3)
	}
	if now.Before(s.quietUntil) {
		return earlier(s.quietUntil, s.pingAt)
	}
	if s.between() && !s.readied {
		s.getReady(ctx)
	}
	for ; s.boarded && s.sent < len(s.run.Moves); s.sent++ {
		seq, move := s.sent+1, s.run.Moves[s.sent]
		if s.run.awaitsFreeze(seq) {
			return s.pingAt
		}
		if due := s.run.due(seq); due.After(now) {
			return earlier(due, s.pingAt)
		}
		s.send(ctx, object{"type": "move", "raceId": s.run.RaceID, "seq": seq, "epoch": s.epoch, "action": move.Action, "cards": move.Cards, "to": move.To})
	}
	if s.run != nil && s.run.stored >= len(s.run.Moves) && s.room.bots() > 0 {
		// This is refused for as long as another person is racing.
		if !now.Before(s.skipAt) {
			s.send(ctx, object{"type": "skip"})
			s.skipAt = now.Add(retryDelay)
		}
		return earlier(s.skipAt, s.pingAt)
	}
	return s.pingAt
}

// getReady takes the next step towards a race, if one is the racer's to take.
func (s *session) getReady(ctx context.Context) {
	unready := func(m member) bool { return m.PlayerID == s.Player.ID && m.Role == "racer" && !m.Ready }
	switch bots := s.room.bots(); {
	case len(s.room.Members)-bots < s.Field:
	case bots < len(s.Bots) && s.room.HostID == s.Player.ID:
		s.send(ctx, object{"type": "add_bot", "level": s.Bots[bots]})
	case bots >= len(s.Bots) && slices.ContainsFunc(s.room.Members, unready):
		s.send(ctx, object{"type": "ready", "ready": true})
	}
	s.readied = true
}

// send leaves a failure for the reader to report, which may have a close code to go with it.
func (s *session) send(ctx context.Context, request object) {
	frame, _ := json.Marshal(request) // it holds only strings, numbers and cards
	_ = s.conn.Write(ctx, websocket.MessageText, frame)
}

func earlier(a, b time.Time) time.Time {
	if a.Before(b) {
		return a
	}
	return b
}
