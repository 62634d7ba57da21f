package faults

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/store"
)

// This file works out results from logs by docs/rules.md and docs/ranking.md. Of
// the product it uses only the engine, to deal and to judge plays.

// standing is a line of a result, as the protocol spells it.
type standing struct {
	PlayerID, State               string
	Place, BestLeft, Moves, Score int
	TimeMs                        int64
	Unranked                      struct{ Code string }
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
	offset  int // of the last move
}

func action(name string, cards []engine.Card) string {
	names := make([]string, len(cards))
	for i, card := range cards {
		names[i] = card.String()
	}
	slices.Sort(names)
	return fmt.Sprint(name, names)
}

// replay folds one player's lane of a log.
func replay(playerID string, opening engine.Position, start time.Time, log []store.Entry) (*run, error) {
	r := &run{standing: standing{PlayerID: playerID, State: "timed_out", BestLeft: opening.Left()}, lastAt: start}
	line := []engine.Position{opening}
	for _, e := range log {
		if e.Lane != playerID {
			continue
		}
		move, err := store.Decode[struct {
			Action string
			Play   engine.Play
		}](e.Data)
		if err != nil {
			return nil, err
		}
		if r.Moves++; e.Seq != r.Moves || r.State != "timed_out" {
			return nil, fmt.Errorf("entry %d has seq %d, as move %d of a run that is %s", e.Offset, e.Seq, r.Moves, r.State)
		}
		name, cards := move.Action, []engine.Card(nil)
		switch {
		case name == "play":
			next, err := line[len(line)-1].Apply(move.Play)
			if err != nil {
				return nil, fmt.Errorf("entry %d: %w", e.Offset, err)
			}
			line, r.BestLeft = append(line, next), min(r.BestLeft, next.Left())
			name, cards = string(move.Play.Action()), move.Play.Cards()
		case name == "undo" && len(line) > 1:
			line, r.Score = line[:len(line)-1], r.Score-20
		case name == "restart":
			line, r.Score = line[:1], r.Score-20
		case name == "resign":
			r.State = "resigned"
		default:
			return nil, fmt.Errorf("entry %d is an impossible %s", e.Offset, name)
		}
		r.actions, r.lastAt, r.offset = append(r.actions, action(name, cards)), e.At, e.Offset
		if r.BestLeft == 0 {
			r.State, r.TimeMs = "cleared", e.At.Sub(start).Milliseconds()
		}
	}

	r.Score += 50 * (opening.Left() - r.BestLeft)
	if r.State != "cleared" {
		r.Unranked.Code = "not_cleared"
	} else if r.Score += 1000 + 10*int(max(300_000-r.TimeMs, 0)/1000); r.TimeMs < 400*int64(len(line)-1) {
		r.Unranked.Code = "too_fast"
	}
	r.Score = max(r.Score, 0)
	return r, nil
}

// place gives the runs of one race their places.
func place(runs []*run) {
	for _, r := range runs {
		r.Place = 1
		for _, other := range runs {
			if other.BestLeft < r.BestLeft || other.BestLeft == 0 && r.BestLeft == 0 && other.offset < r.offset {
				r.Place++
			}
		}
	}
}

func (r *run) ratedPlace() int {
	if r.Unranked.Code == "too_fast" {
		return math.MaxInt
	}
	return r.Place
}

// skill is a Weng-Lin rating.
type skill struct{ mu, variance float64 }

const beta, tau = 25.0 / 6, 25.0 / 300

var newcomer = skill{25, 25.0 / 3 * 25.0 / 3}

func (s skill) value() int64 { return int64(math.Round(1500 + 40*(s.mu-25))) }

// rate returns the skills after a race, by the Plackett-Luce update.
func rate(before []skill, runs []*run) []skill {
	c := 0.0
	for _, s := range before {
		c += s.variance + tau*tau + beta*beta
	}
	c = math.Sqrt(c)
	after := make([]skill, len(before))
	for i, s := range before {
		var omega, delta float64
		for q, rival := range runs {
			if rival.ratedPlace() > runs[i].ratedPlace() {
				continue
			}
			var remaining, tied float64
			for j, other := range runs {
				switch cmp.Compare(other.ratedPlace(), rival.ratedPlace()) {
				case 0:
					tied++
					fallthrough
				case 1:
					remaining += math.Exp(before[j].mu / c)
				}
			}
			p := math.Exp(s.mu/c) / remaining
			omega, delta = omega-p/tied, delta+p*(1-p)/tied
			if q == i {
				omega += 1 / tied
			}
		}
		v := s.variance + tau*tau
		after[i] = skill{s.mu + v/c*omega, v * max(1-math.Pow(v, 1.5)/(c*c*c)*delta, 0.0001)}
	}
	return after
}
