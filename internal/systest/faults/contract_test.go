package faults

import (
	"errors"
	"slices"

	"github.com/anishathalye/porcupine"

	"github.com/impatience-race/impatience/internal/store"
)

// contract is what package store promises of one record or one log, one call at a time.
var contract = porcupine.Model{
	Init: func() any { return state{} },
	Step: func(before, in, out any) (bool, any) {
		want, after := before.(state).step(in.(call))
		got := out.(answer)
		return got.unknown || errors.Is(got.err, want.err) && got.offset == want.offset && got.equal(want.state), after
	},
	Equal: func(a, b any) bool { return a.(state).equal(b.(state)) },
}

// state is a record's value, or a log. No value is written twice, so one stands for its version.
type state struct {
	value   string
	entries []logEntry
	closed  bool
}

type logEntry struct {
	lane string
	seq  int
	data string
}

type call struct {
	verb, expect, lane, data string
	seq                      int
}

type answer struct {
	state   // as read
	offset  int
	err     error
	unknown bool
}

func (s state) equal(other state) bool {
	return s.value == other.value && s.closed == other.closed && slices.Equal(s.entries, other.entries)
}

func (s state) lastSeq(lane string) (seq int) {
	for _, e := range s.entries {
		if e.lane == lane {
			seq = e.seq
		}
	}
	return seq
}

func (s state) step(c call) (answer, state) {
	switch {
	case c.verb == "get" && s.value == "":
		return answer{err: store.ErrNotFound}, s
	case c.verb == "get" || c.verb == "read":
		return answer{state: s}, s
	case c.verb == "put" && c.expect != s.value:
		return answer{err: store.ErrConflict}, s
	case c.verb == "put":
		return answer{}, state{value: c.data}
	case c.verb == "close":
		return answer{}, state{entries: s.entries, closed: true}
	default:
		return s.append(logEntry{c.lane, c.seq, c.data})
	}
}

func (s state) append(e logEntry) (answer, state) {
	switch offset, next := slices.Index(s.entries, e), s.lastSeq(e.lane)+1; {
	case offset >= 0:
		return answer{offset: offset}, s
	case e.seq >= next && s.closed:
		return answer{err: store.ErrClosed}, s
	case e.seq != next:
		return answer{err: store.ErrConflict}, s
	default:
		return answer{offset: len(s.entries)}, state{entries: append(slices.Clip(s.entries), e)}
	}
}
