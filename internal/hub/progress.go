package hub

import (
	"slices"
	"sync/atomic"
	"time"

	"github.com/impatience-race/impatience/internal/match"
	"github.com/impatience-race/impatience/internal/wire"
)

const (
	// Socket writes are most of what a race costs, so progress is gathered for
	// nearly all of the 250 ms that the protocol allows, and encoded once.
	progressGather = 240 * time.Millisecond
	// Rooms tell of progress on the same beat, and so share the cost of waking up.
	progressBeat = 8 * time.Millisecond
	// boardBytesPerSecond bounds what a room spends on live boards. A hundred boards
	// before two thousand watchers change every few seconds, and eight at once.
	boardBytesPerSecond = 20 << 20
)

// gatherer fires once, a moment after the first of any number of moves. The
// moves between wake nobody.
type gatherer struct {
	timer *time.Timer
	armed atomic.Bool
}

func newGatherer() *gatherer {
	g := &gatherer{timer: time.NewTimer(progressGather)}
	g.timer.Stop()
	return g
}

func (g *gatherer) raise() {
	if !g.armed.Swap(true) {
		g.timer.Reset(time.Until(time.Now().Add(progressGather).Truncate(progressBeat)))
	}
}

// tellProgress sends what has changed in the race since the clients last heard.
func (h *hub) tellProgress() {
	h.gatherer.armed.Store(false)
	r := h.race
	if !r.started() || r.result != nil {
		return
	}
	old, view := r.told, r.live.View()
	if r.live.Result() != nil || view.Race.EndsAt().Before(h.room.Race.EndsAt) {
		h.roomStale.raise()
	}
	if view.Refolds != old.Refolds {
		h.briefAll()
		return
	}
	r.told = view

	news := [][]byte{}
	if moved := r.movedSince(old.Race); len(moved) > 0 {
		news = [][]byte{wire.Progress(&r.spec, view.Race, moved, false)}
	}
	var withBoards, withAllBoards [][]byte // each encoded for the first who needs it
	for _, c := range h.clients {
		switch {
		case !c.welcomed:
		case c.seesCards:
			if withBoards == nil {
				withBoards = h.addBoards(news)
			}
			h.send(c, withBoards...)
		case view.Race.ShowsCardsTo(c.visitor.Player.ID):
			if withAllBoards == nil {
				withAllBoards = append(slices.Clip(news), wire.Boards(r.spec.ID, view.Race, r.spec.Racers))
			}
			c.seesCards = true
			h.send(c, withAllBoards...)
		default:
			h.send(c, news...)
		}
	}
}

// addBoards returns news with the boards that have changed, unless they must wait.
func (h *hub) addBoards(news [][]byte) [][]byte {
	r, now := h.race, time.Now()
	moved := r.movedSince(r.shown)
	switch {
	case len(moved) == 0:
		return news
	case now.Before(r.shownUntil):
		h.gatherer.raise()
		return news
	}
	boards := wire.Boards(r.spec.ID, r.told.Race, moved)
	r.shown, r.shownUntil = r.told.Race, now.Add(time.Second*time.Duration(len(boards)*len(h.clients))/boardBytesPerSecond)
	return append(news, boards)
}

// movedSince returns the racers whose runs have changed from an earlier state to the one told.
func (r *race) movedSince(earlier *match.Race) []match.Racer {
	var moved []match.Racer
	for _, racer := range r.spec.Racers {
		if r.told.Race.Run(racer.ID) != earlier.Run(racer.ID) {
			moved = append(moved, racer)
		}
	}
	return moved
}
