package bot

import (
	"slices"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/match"
)

// memory is what a bot has learnt from its run so far.
type memory struct {
	setbacks  int                      // how often it has had to turn back
	played    map[engine.Play]bool     // plays it has made, on any attempt
	doubted   map[engine.Play]bool     // plays it undid, or that a rescue blamed
	abandoned map[engine.Position]bool // positions it turned back from, all of them lost
}

func recall(run *match.Run) memory {
	m := memory{
		played:    make(map[engine.Play]bool),
		doubted:   make(map[engine.Play]bool),
		abandoned: make(map[engine.Position]bool),
	}
	before := run.At(0)
	for _, after := range run.History() {
		switch last := after.Last(); last.Action {
		case match.Play:
			m.played[last.Play] = true
		case match.Undo, match.Restart, match.Rescue:
			m.turnBack(before, after)
		}
		before = after
	}
	return m
}

func (m *memory) turnBack(before, after *match.Run) {
	if before.Last().Action != match.Undo {
		m.setbacks++
	}
	m.abandoned[before.Position()] = true
	if after.Last().Action == match.Restart {
		return // it says nothing about which play was wrong
	}
	line, kept := before.Line(), len(after.Line())
	if kept < len(line) {
		m.doubted[line[kept]] = true
	}
}

// untried returns the legal plays that do not lead to an abandoned position.
func (m memory) untried(p engine.Position) []engine.Play {
	return slices.DeleteFunc(p.Plays(nil), func(play engine.Play) bool {
		after, err := p.Apply(play)
		return err != nil || m.abandoned[after]
	})
}
