package apiclient

import (
	"context"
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
	retired bool     // the racer wants no more races
	busy    bool     // with an errand

	quietUntil time.Time // the server has asked for a wait
	pingAt     time.Time
	skipAt     time.Time
	errandAt   time.Time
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
		s.retired = s.between() && !s.Again(s.room.Series.RaceCount)
		s.runErrand(ctx)
		if s.retired && !s.busy {
			return errDone
		}
		next := s.speak(ctx)
		if !s.errandAt.IsZero() {
			next = earlier(next, s.errandAt)
		}
		alarm.Reset(time.Until(next))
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
