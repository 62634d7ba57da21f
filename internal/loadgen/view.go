package loadgen

// view is what one client has been shown of its room's race.
type view struct {
	script *script // nil until a socket's first progress
	seen   []int   // the last seq of each seat
}

// hearProgress times each move that a progress message shows for the first time.
func (c *client) hearProgress(message []byte, now instant) {
	room, v := c.room, c.view
	if room == nil {
		return
	}
	if c.window.holds(now) {
		room.tally.progressFrames++
	}
	if v == nil || room.script == nil || room.script.raceID != string(text(message, `"raceId":"`)) {
		return
	}
	if v.script != room.script {
		c.catchUp()
	}
	timings := &room.tally.rivals
	if c.racer == nil {
		timings = &room.tally.watchers
	}
	for {
		if message = after(message, `"playerId":"`); message == nil {
			return
		}
		mover := room.byID[string(untilQuote(message))]
		if mover == nil || mover == c || mover.racer.script != v.script {
			continue
		}
		seen := &v.seen[mover.racer.seat]
		for shown := mover.racer.shownBy(int(number(message, `"left":`)), *seen); *seen < shown; {
			*seen++
			if due := mover.due(*seen); c.window.holds(due) {
				timings.add(now - due)
			}
		}
	}
}

// catchUp starts a view afresh. Moves stored while the client was away are not timed.
func (c *client) catchUp() {
	v := c.view
	v.script = c.room.script
	for seat, rival := range c.room.racers {
		if v.seen[seat] = 0; rival.racer.script == v.script {
			v.seen[seat] = rival.racer.acked
		}
	}
}

// shownBy returns the move that a count of cards shows, or seen if it shows no
// later one. Progress has no seq, so of two moves that fit it takes the earlier,
// which can only make the other look slower.
func (r *run) shownBy(left, seen int) int {
	for seq := seen + 1; seq <= min(r.made, r.last-1); seq++ {
		if r.script.step(seq).left == left {
			return seq
		}
	}
	return seen
}
