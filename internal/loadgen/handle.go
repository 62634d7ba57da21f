package loadgen

import (
	"bytes"
	"encoding/json"
	"fmt"
	"time"

	"github.com/impatience-race/impatience/engine"
)

// OnMessage implements [socket.Listener].
func (c *client) OnMessage(message []byte) {
	if c.leaving {
		return
	}
	now := c.clock.now()
	switch kind := stringField(message, `"type":"`); string(kind) {
	case "progress":
		c.handleProgress(message, now)
	case "ack":
		if c.racer != nil {
			c.recordAcks(int(intField(message, `"seq":`)), now)
			c.schedulePing(now, c.plan.Heartbeat) // as the browser does, since an ack says all that a pong would
		}
	case "pong":
		c.clock.observePing(time.Duration(intField(message, `"t":`))*time.Microsecond, now, intField(message, `"now":`))
	case "room":
		c.handleRoom(message, now)
	case "board":
		c.handleBoard(message, now)
	case "result":
		if c.racer != nil && c.racer.seat == 0 && c.window.contains(now) {
			c.room.stats.races++
		}
	case "leaderboard":
		c.handleLeaderboard(now)
	case "error":
		c.handleError(message, now)
	}
}

func (c *client) handleRoom(message []byte, now instant) {
	if !c.joined {
		c.markJoined()
	}
	if c.racer == nil {
		c.markResumed()
		return
	}
	phase := string(stringField(message, `"phase":"`))
	if phase != "racing" {
		c.markResumed() // there is no board to wait for
	}
	r := c.racer
	r.betweenRaces = phase == "lobby" || phase == "results"
	if !r.betweenRaces {
		r.sentReady, r.startsAt = false, intField(message, `"startsAt":`)
	}
	if phase == "lobby" && r.seat == 0 {
		c.room.othersReady = bytes.Count(message, []byte(`"ready":true`)) >= len(c.room.racers)-1
	}
	c.act(now)
}

func (c *client) handleBoard(message []byte, now instant) {
	r := c.racer
	if r == nil {
		return
	}
	if raceID := stringField(message, `"raceId":"`); r.script == nil || r.script.raceID != string(raceID) {
		if err := c.prepareScript(raceID, message); err != nil {
			c.abort(err)
			return
		}
		c.startDelays.add(now - c.clock.fromServer(r.startsAt))
		c.recordUnacked(now)
		if c.room.rated {
			c.beginDuel(c.room.script)
		} else {
			c.beginRun(c.room.script, c.room.runLength(), now)
		}
	}
	seq := int(intField(message, `"seq":`))
	c.recordAcks(seq, now)
	r.canSend, r.sent, r.epoch = true, seq, intField(message, `"epoch":`)
	c.markResumed()
	c.act(now)
}

// prepareScript makes the room's script from a board, unless a rival in the room already has.
func (c *client) prepareScript(raceID, board []byte) error {
	room := c.room
	if room.script != nil && room.script.raceID == string(raceID) {
		return nil
	}
	var layout engine.Layout
	if err := json.NewDecoder(bytes.NewReader(afterKey(board, `"opening":`))).Decode(&layout); err != nil {
		return fmt.Errorf("reading a board: %w", err)
	}
	opening, err := c.plan.Game.NewPosition(layout)
	if err != nil {
		return fmt.Errorf("reading a board: %w", err)
	}
	write := newScript
	if room.rated {
		write = newDuelScript
	}
	s, err := write(string(raceID), opening)
	if err != nil {
		return err
	}
	room.races++
	if room.races == 1 {
		room.firstStart = c.racer.startsAt
	}
	room.script = s
	return nil
}

// handleLeaderboard treats a socket's first page as joining, and times each later one from the end of the last duel.
func (c *client) handleLeaderboard(now instant) {
	if !c.joined {
		c.markJoined()
		c.markResumed()
	} else if c.leaderboardChangedAt > 0 && c.window.contains(c.leaderboardChangedAt) {
		c.leaderboardDelays.add(now - c.leaderboardChangedAt)
	}
}

func (c *client) handleError(message []byte, now instant) {
	var refusal struct {
		Code, Message string
		Seq           int
	}
	_ = json.Unmarshal(message, &refusal) // a malformed error is still counted
	c.countError(refusal.Code + ": " + refusal.Message)
	r := c.racer
	if r == nil {
		return
	}
	switch retryable := refusal.Code == "unavailable" || refusal.Code == "rate_limited"; {
	case retryable && refusal.Seq == 0:
		r.sentReady, r.readyAt = false, max(r.readyAt, now+resendDelay)
	case retryable:
		r.sent, r.pausedUntil = min(r.sent, refusal.Seq-1), now+resendDelay
	case refusal.Seq > 0 && refusal.Code != "bad_seq":
		r.pausedUntil = never // the rest of the script cannot follow, so its moves go unanswered
	}
	c.act(now)
}
