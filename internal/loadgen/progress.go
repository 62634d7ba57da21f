package loadgen

// progressView is what one client has been shown of its room's race.
type progressView struct {
	script *script // nil until a socket's first progress
	seen   []int   // the last seq of each seat
}

// handleProgress times each move that a progress message shows for the first time.
func (c *client) handleProgress(message []byte, now instant) {
	room, v := c.room, c.view
	if room == nil {
		return
	}
	if c.window.contains(now) {
		room.stats.progressFrames++
	}
	if v == nil || room.script == nil || room.script.raceID != string(stringField(message, `"raceId":"`)) {
		return
	}
	if v.script != room.script {
		c.resetView()
	}
	timings := &room.stats.rivals
	if c.racer == nil {
		timings = &room.stats.watchers
	}
	for {
		message = afterKey(message, `"playerId":"`)
		if message == nil {
			return
		}
		mover := room.byID[string(untilQuote(message))]
		if mover == nil || mover == c || mover.racer.script != v.script {
			continue
		}
		seen := &v.seen[mover.racer.seat]
		for shown := mover.racer.shownBy(int(intField(message, `"left":`)), *seen); *seen < shown; {
			*seen++
			if due := mover.dueAt(*seen); c.window.contains(due) {
				timings.add(now - due)
			}
		}
	}
}

// resetView starts a view afresh. Moves stored while the client was disconnected are not timed.
func (c *client) resetView() {
	v := c.view
	v.script = c.room.script
	for seat, rival := range c.room.racers {
		v.seen[seat] = 0
		if rival.racer.script == v.script {
			v.seen[seat] = rival.racer.acked
		}
	}
}

// shownBy returns the first move after seen that leaves that many cards, or seen if
// there is none. Progress messages have no seq, so two moves can match. Taking the
// earlier can only overstate the later one's latency.
func (r *run) shownBy(left, seen int) int {
	for seq := seen + 1; seq <= min(r.due, r.lastSeq-1); seq++ {
		if r.script.step(seq).left == left {
			return seq
		}
	}
	return seen
}
