package apiclient

import (
	"encoding/json"
	"time"
)

// Run is one race as one racer saw it. It outlives any socket.
type Run struct {
	RaceID string
	Moves  []Move // the move with seq n is Moves[n-1]
	// Waits has an entry for each of the first moves that the server has
	// confirmed: the time from when it was due until its ack, or a board that had it.
	Waits []time.Duration
	// Lost counts confirmed moves that a later board did not have.
	Lost int
	// Refusals are the error codes of the moves that were refused.
	Refusals []string
	// Result is the result message. It is nil if the room had gone on to another
	// race by the time the racer was back.
	Result json.RawMessage

	start  time.Time // on this machine's clock
	thaw   time.Time // likewise; the end of the latest freeze
	stored int       // the last seq that the server is known to have
}

func (r *Run) due(seq int) time.Time {
	if planned := r.start.Add(r.Moves[seq-1].After); planned.After(r.thaw) {
		return planned
	}
	return r.thaw
}

// awaitsFreeze reports whether move seq follows one whose freeze is yet to be heard of.
func (r *Run) awaitsFreeze(seq int) bool { return seq-1 > r.stored && r.Moves[seq-2].freezes() }

// confirm notes that the server has every move up to seq.
func (r *Run) confirm(seq int) {
	r.stored = max(r.stored, seq)
	for len(r.Waits) < min(seq, len(r.Moves)) {
		r.Waits = append(r.Waits, time.Since(r.due(len(r.Waits)+1)))
	}
}

// rewind notes that the server has the moves up to seq and no others.
func (r *Run) rewind(seq int) {
	r.Lost += max(r.stored-seq, 0)
	r.stored = seq
	r.confirm(seq)
}

// giveUp replaces the moves that are not stored with a resignation, since the
// rest of a plan cannot follow from a move that was refused.
func (r *Run) giveUp() {
	kept := min(r.stored, len(r.Moves))
	r.Moves = append(r.Moves[:kept:kept], Move{Action: "resign", After: time.Since(r.start)})
}
