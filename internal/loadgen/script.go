package loadgen

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/impatience-race/impatience/engine"
)

// playouts is how many random lines are tried on a deal, to keep the longest.
const playouts = 4

// script is the moves of one race, made once and shared by its racers. It makes a
// series of legal plays, undoes them and repeats. Only a duel's clears the deal, so
// the others need no solver and put no time on a leaderboard.
type script struct {
	raceID string
	head   []byte // a move's JSON up to its seq
	cycle  []step
}

type step struct {
	tail []byte // a move's JSON after its seq and epoch
	left int    // cards left after the move
}

var (
	undoTail   = []byte(`,"action":"undo"}`)
	resignTail = []byte(`,"action":"resign"}`)
)

func newScript(raceID string, opening engine.Position) (*script, error) {
	var line []engine.Play
	for range playouts {
		if tried := playOut(opening); len(tried) > len(line) {
			line = tried
		}
	}
	if len(line) == 0 {
		return nil, fmt.Errorf("a deal of %s opens with no cards to remove; choose another --game", opening.Game().ID())
	}
	return scriptOf(raceID, opening, line)
}

// scriptOf returns the script that makes a line of legal plays.
func scriptOf(raceID string, opening engine.Position, line []engine.Play) (*script, error) {
	cycle, position := make([]step, 2*len(line)), opening
	for i, play := range line {
		cycle[len(cycle)-1-i] = step{undoTail, position.Left()}
		position, _ = position.Apply(play)
		tail, err := play.MarshalJSON()
		if err != nil {
			return nil, fmt.Errorf("encoding a play: %w", err)
		}
		tail[0] = ','
		cycle[i] = step{tail, position.Left()}
	}
	return &script{raceID, fmt.Appendf(nil, `{"type":"move","raceId":%q,"seq":`, raceID), cycle}, nil
}

// playOut removes cards at random, until it cannot or the next would clear the deal.
func playOut(position engine.Position) (line []engine.Play) {
	var plays []engine.Play
	for {
		plays = slices.DeleteFunc(position.Plays(plays[:0]), func(p engine.Play) bool { return p.Action() != engine.Remove })
		if len(plays) == 0 {
			return line
		}
		play := plays[rand.N(len(plays))]
		next, err := position.Apply(play)
		if err != nil || next.Left() == 0 {
			return line
		}
		line, position = append(line, play), next
	}
}

func (s *script) step(seq int) step { return s.cycle[(seq-1)%len(s.cycle)] }
