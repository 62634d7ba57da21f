// Package track keeps a race's viewers up to date with the racers' progress, and
// with their boards where those may be seen.
//
// A change to a run is encoded once. Each viewer is sent the changes that they have
// missed, with their next ack if one comes in time, so a viewer who reads slowly
// gets fewer messages and never a backlog.
package track

import (
	"slices"
	"sync"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/outbox"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/match"
)

// boardBytesPerSecond bounds what a room spends on live boards. With a hundred racers
// and two thousand watchers, boards update every few seconds. With eight racers, at once.
const boardBytesPerSecond = 20 << 20

// Track is one race as its viewers on this node are told of it. It is safe for
// concurrent use.
type Track struct {
	spec *match.Spec

	mu       sync.Mutex // package hub has the lock order
	race     *match.Race
	version  int // counts the updates that changed a run
	lanes    []lane
	progress wire.List
	boards   wire.List
	withheld bool // nobody is sent boards yet
	viewers  int
	current  []*Viewer // those who have heard everything, and so have no reminder
}

// lane is one racer's run, and its parts of messages once someone has needed them.
type lane struct {
	run             *match.Run
	version         int // at which the run last changed
	progress, board []byte
}

// New returns a Track, which must be updated before it is watched. If any racer has a
// later start, it sends no boards until [Track.RevealBoards].
func New(spec *match.Spec) *Track {
	staggered := slices.ContainsFunc(spec.Racers, func(r match.Racer) bool { return r.StartDelay > 0 })
	return &Track{spec: spec, lanes: make([]lane, len(spec.Racers)), boards: wire.BoardList(spec.ID), withheld: staggered}
}

// RevealBoards is called once every racer has started. Calling it again does nothing.
func (t *Track) RevealBoards() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.withheld {
		t.withheld = false
		t.remindViewers()
	}
}

// Update takes the race as it now stands, which must not change afterwards.
func (t *Track) Update(race *match.Race) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.race == nil || !race.EndsAt().Equal(t.race.EndsAt()) {
		t.progress = wire.ProgressList(t.spec, race.EndsAt())
	}
	t.race = race
	next := t.version + 1
	for i, run := range race.Runs() {
		if l := &t.lanes[i]; l.run != run {
			*l = lane{run: run, version: next, progress: l.progress[:0], board: l.board[:0]}
			t.version = next
		}
	}
	if t.version == next {
		t.remindViewers()
	}
}

// remindViewers schedules a write for each viewer who had heard everything. The caller holds t.mu.
func (t *Track) remindViewers() {
	for _, v := range t.current {
		v.current = false
		v.pacer.ScheduleFlush(v.out)
	}
	clear(t.current)
	t.current = t.current[:0]
}

// Viewer is a client that follows a Track.
type Viewer struct {
	track    *Track
	playerID string
	out      *outbox.Outbox
	pacer    *outbox.Pacer

	// These are guarded by track.mu.
	told, shown int // the versions of the last progress and boards
	showAgainAt time.Time
	current     bool
}

// Watch makes out's next write tell the whole state of the race, and later ones
// what has changed. playerID is empty for someone with no token.
func (t *Track) Watch(playerID string, out *outbox.Outbox, pacer *outbox.Pacer) *Viewer {
	t.mu.Lock()
	t.viewers++
	t.mu.Unlock()
	v := &Viewer{track: t, playerID: playerID, out: out, pacer: pacer}
	out.SetSource(v)
	return v
}

// Leave stops the viewer's updates. It is called once.
func (v *Viewer) Leave() {
	v.out.SetSource(nil)
	t := v.track
	t.mu.Lock()
	defer t.mu.Unlock()
	t.viewers--
	t.current = slices.DeleteFunc(t.current, func(other *Viewer) bool { return other == v })
}

// Gather implements [outbox.Source].
func (v *Viewer) Gather(batch *outbox.Batch) {
	t := v.track
	t.mu.Lock()
	defer t.mu.Unlock()
	if v.current {
		return
	}
	if v.told < t.version {
		batch.AppendFrame(func(b []byte) []byte { return t.appendList(b, t.progress, v.told, t.progressOf) })
		v.told = t.version
	}
	if v.shown < t.version && !t.withheld && t.race.ShowsCardsTo(v.playerID) {
		now := time.Now()
		if now.Before(v.showAgainAt) {
			v.pacer.ScheduleFlush(v.out)
			return
		}
		size := batch.AppendFrame(func(b []byte) []byte { return t.appendList(b, t.boards, v.shown, t.boardOf) })
		v.shown, v.showAgainAt = t.version, now.Add(time.Second*time.Duration(size*t.viewers)/boardBytesPerSecond)
	}
	v.current, t.current = true, append(t.current, v)
}

// appendList appends a message with a part for each lane that has changed since a version.
func (t *Track) appendList(b []byte, list wire.List, since int, part func(lane int) []byte) []byte {
	b = list.Begin(b)
	for i := range t.lanes {
		if t.lanes[i].version > since {
			b = list.Add(b, part(i))
		}
	}
	return list.End(b)
}

func (t *Track) progressOf(i int) []byte {
	l := &t.lanes[i]
	if len(l.progress) == 0 {
		l.progress = wire.AppendProgress(l.progress, t.spec, t.spec.Racers[i].ID, l.run, false)
	}
	return l.progress
}

func (t *Track) boardOf(i int) []byte {
	l := &t.lanes[i]
	if len(l.board) == 0 {
		l.board = wire.AppendBoard(l.board, t.spec.Racers[i].ID, l.run)
	}
	return l.board
}
