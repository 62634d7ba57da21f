package loadgen

import (
	"bytes"
	"encoding/json"
	"fmt"
	"time"

	"github.com/impatience-race/impatience/engine"
)

// Hear implements [socket.Listener].
func (c *client) Hear(message []byte) {
	if c.leaving {
		return
	}
	now := c.clock.now()
	switch kind := text(message, `"type":"`); string(kind) {
	case "progress":
		c.hearProgress(message, now)
	case "ack":
		if c.racer != nil {
			c.confirm(int(number(message, `"seq":`)), now)
			c.putOffPing(now, c.plan.Heartbeat) // as the browser does, since an ack says all that a pong would
		}
	case "pong":
		c.clock.learn(time.Duration(number(message, `"t":`))*time.Microsecond, now, number(message, `"now":`))
	case "room":
		c.hearRoom(message, now)
	case "board":
		c.hearBoard(message, now)
	case "result":
		if c.racer != nil && c.racer.seat == 0 && c.window.holds(now) {
			c.room.tally.races++
		}
	case "leaderboard":
		c.hearLeaderboard(now)
	case "error":
		c.hearError(message, now)
	}
}

func (c *client) hearRoom(message []byte, now instant) {
	if !c.admitted {
		c.admit()
	}
	if c.racer == nil {
		c.resumed()
		return
	}
	phase := string(text(message, `"phase":"`))
	if phase != "racing" {
		c.resumed() // there is no board to wait for
	}
	r := c.racer
	if r.between = phase == "lobby" || phase == "results"; !r.between {
		r.readied, r.startsAt = false, number(message, `"startsAt":`)
	}
	if phase == "lobby" && r.seat == 0 {
		c.room.primed = bytes.Count(message, []byte(`"ready":true`)) >= len(c.room.racers)-1
	}
	c.act(now)
}

func (c *client) hearBoard(message []byte, now instant) {
	r := c.racer
	if r == nil {
		return
	}
	if raceID := text(message, `"raceId":"`); r.script == nil || r.script.raceID != string(raceID) {
		if err := c.learnRace(raceID, message); err != nil {
			c.abort(err)
			return
		}
		c.starts.add(now - c.clock.fromServer(r.startsAt))
		c.writeOff(now)
		c.begin(c.room.script, c.room.movesFor(r), now)
	}
	seq := int(number(message, `"seq":`))
	c.confirm(seq, now)
	r.sending, r.written, r.epoch = true, seq, number(message, `"epoch":`)
	c.resumed()
	c.act(now)
}

// learnRace makes the room's script from a board, unless a rival's came first.
func (c *client) learnRace(raceID, board []byte) error {
	room := c.room
	if room.script != nil && room.script.raceID == string(raceID) {
		return nil
	}
	var layout engine.Layout
	if err := json.NewDecoder(bytes.NewReader(after(board, `"opening":`))).Decode(&layout); err != nil {
		return fmt.Errorf("reading a board: %w", err)
	}
	opening, err := c.plan.Game.NewPosition(layout)
	if err != nil {
		return fmt.Errorf("reading a board: %w", err)
	}
	s, err := newScript(string(raceID), opening)
	if err != nil {
		return err
	}
	if room.races++; room.races == 1 {
		room.firstStart = c.racer.startsAt
	}
	room.script = s
	return nil
}

// hearLeaderboard takes a socket's first page as its welcome, and any other as news of the last duel.
func (c *client) hearLeaderboard(now instant) {
	if !c.admitted {
		c.admit()
		c.resumed()
	} else if c.boardChangedAt > 0 && c.window.holds(c.boardChangedAt) {
		c.boardUpdates.add(now - c.boardChangedAt)
	}
}

func (c *client) hearError(message []byte, now instant) {
	var refusal struct {
		Code, Message string
		Seq           int
	}
	_ = json.Unmarshal(message, &refusal) // one that cannot be read is counted all the same
	c.trouble(refusal.Code + ": " + refusal.Message)
	r := c.racer
	if r == nil {
		return
	}
	switch again := refusal.Code == "unavailable" || refusal.Code == "rate_limited"; {
	case again && refusal.Seq == 0:
		r.readied, r.readyAt = false, max(r.readyAt, now+stallWait)
	case again:
		r.written, r.stalledTo = min(r.written, refusal.Seq-1), now+stallWait
	case refusal.Seq > 0 && refusal.Code != "bad_seq":
		r.stalledTo = never // the rest of the script cannot follow, so its moves go unanswered
	}
	c.act(now)
}
