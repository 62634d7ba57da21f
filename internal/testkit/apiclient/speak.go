package apiclient

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/coder/websocket"
)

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
	if s.between() && !s.readied && !s.retired {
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

// runErrand sends the errand's next request, if it is time to ask for one.
func (s *session) runErrand(ctx context.Context) {
	if s.Errand == nil || s.room.Phase == "" || time.Now().Before(s.errandAt) {
		return
	}
	var request any
	request, s.busy = s.Errand(s.run)
	s.errandAt = time.Now().Add(retryDelay)
	if request != nil {
		s.send(ctx, request)
	}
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
func (s *session) send(ctx context.Context, request any) {
	frame, _ := json.Marshal(request) // it holds only strings, numbers and cards
	_ = s.conn.Write(ctx, websocket.MessageText, frame)
}

func earlier(a, b time.Time) time.Time {
	if a.Before(b) {
		return a
	}
	return b
}
