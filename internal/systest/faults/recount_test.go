package faults

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
)

// This file works out results from logs by the rules under docs/players. Of
// the product it uses only the engine and its solver, to deal and to judge plays.

// standing is a line of a result, as the protocol spells it.
type standing struct {
	PlayerID, State               string
	Place, BestLeft, Moves, Score int
	TimeMs                        int64
	Bot, Absent                   bool
	Unranked, Uncounted           struct{ Code string }
	Rating                        struct {
		Value, Change int64
		Provisional   bool
	}
}

// run is a standing with what else the boards need.
type run struct {
	standing
	actions []string
	lastAt  time.Time
	offset  int  // of the last move
	novice  bool // had never cleared a deal

	line           []engine.Position // from the opening to the board
	thaw           time.Time
	hints, rescues int
}

func action(name string, cards []engine.Card) string {
	names := make([]string, len(cards))
	for i, card := range cards {
		names[i] = card.String()
	}
	slices.Sort(names)
	return fmt.Sprint(name, names)
}

// step is the data of a log's entry.
type step struct {
	Action           string
	Play, Suggestion engine.Play
	Kept             int
	At               time.Time // in place of the entry's stamp
}

// replay folds one racer's lane of a log.
func replay(who standing, opening engine.Position, start time.Time, log []store.Entry) (*run, error) {
	r := &run{lastAt: start, line: []engine.Position{opening}}
	r.standing = standing{PlayerID: who.PlayerID, Bot: who.Bot, Absent: who.Absent, State: "timed_out", BestLeft: opening.Left()}
	for _, e := range log {
		if e.Lane != r.PlayerID {
			continue
		}
		move, err := store.Decode[step](keys.Move, e.Data)
		if err != nil {
			return nil, err
		}
		r.Moves++
		if e.Seq != r.Moves || r.State != "timed_out" {
			return nil, fmt.Errorf("entry %d has seq %d, as move %d of a run that is %s", e.Offset, e.Seq, r.Moves, r.State)
		}
		r.lastAt, r.offset = cmp.Or(move.At, e.At), e.Offset
		if err := r.apply(move); err != nil {
			return nil, fmt.Errorf("entry %d, %s: %w", e.Offset, move.Action, err)
		}
		if r.BestLeft == 0 {
			r.State, r.TimeMs = "cleared", r.lastAt.Sub(start).Milliseconds()
		}
	}

	r.Score += 50*(opening.Left()-r.BestLeft) - 200*(r.hints+r.rescues)
	if r.State == "cleared" {
		r.Score += 1000 + 10*int(max(5*time.Minute-r.lastAt.Sub(start), 0)/time.Second)
	}
	r.Score = max(r.Score, 0)
	switch {
	case r.Bot:
		r.Unranked.Code = "bot"
	case r.Absent:
		r.Unranked.Code = "absent"
	case r.State != "cleared":
		r.Unranked.Code = "not_cleared"
	case r.hints+r.rescues > 0:
		r.Unranked.Code = "aided"
	case r.tooFast():
		r.Unranked.Code = "too_fast"
	}
	return r, nil
}

func (r *run) apply(move step) error {
	at, name, cards := r.line[len(r.line)-1], move.Action, []engine.Card(nil)
	switch {
	case name == "resign":
		r.State = "resigned"
	case r.lastAt.Before(r.thaw):
		return errors.New("the racer was frozen")
	case name == "play":
		next, err := at.Apply(move.Play)
		if err != nil {
			return err
		}
		r.line, r.BestLeft = append(r.line, next), min(r.BestLeft, next.Left())
		name, cards = string(move.Play.Action()), move.Play.Cards()
	case name == "undo" && len(r.line) > 1:
		r.line, r.Score = r.line[:len(r.line)-1], r.Score-20
	case name == "restart":
		r.line, r.Score = r.line[:1], r.Score-20
	case name == "hint":
		if next, err := at.Apply(move.Suggestion); winnable(at) != (err == nil && winnable(next)) {
			return errors.New("the answer is wrong")
		}
		r.hints++
		r.thaw = r.lastAt.Add(5 * time.Second)
	case name == "rescue" && at.DeadEnd() && move.Kept < len(r.line)-1:
		if !winnable(r.line[move.Kept]) || winnable(r.line[move.Kept+1]) {
			return errors.New("it does not go back to the last position that can be cleared")
		}
		r.rescues++
		r.line, r.thaw = r.line[:move.Kept+1], r.lastAt.Add(time.Duration(r.rescues)*10*time.Second)
	default:
		return errors.New("it is impossible")
	}
	r.actions = append(r.actions, action(name, cards))
	return nil
}

func winnable(p engine.Position) bool {
	solution, _ := solver.Solve(context.Background(), p) // it fails only with its context
	return solution.Verdict == solver.Winnable
}

// present returns the runs of the people who came to a race.
func present(runs []*run) []*run {
	return slices.DeleteFunc(slices.Clone(runs), func(r *run) bool { return r.Bot || r.Absent })
}

func (r *run) tooFast() bool { return r.State == "cleared" && r.TimeMs < 400*int64(len(r.line)-1) }

// place gives the runs of one race their places.
func place(runs []*run) {
	for _, r := range runs {
		r.Place = 1
		for _, other := range runs {
			earlier := cmp.Or(other.lastAt.Compare(r.lastAt), cmp.Compare(other.offset, r.offset)) < 0
			if other.BestLeft < r.BestLeft || other.BestLeft == 0 && r.BestLeft == 0 && earlier {
				r.Place++
			}
		}
	}
}
