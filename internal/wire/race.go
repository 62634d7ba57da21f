package wire

import (
	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/match"
)

// Progress is the message for how some of a race's racers stand. Once the race
// is over, those who were still racing have timed out.
func Progress(spec *match.Spec, race *match.Race, racers []match.Racer, over bool) []byte {
	type progress struct {
		PlayerID    string      `json:"playerId"`
		Left        int         `json:"left"`
		BestLeft    int         `json:"bestLeft"`
		State       match.State `json:"state"`
		TimeMs      *int64      `json:"timeMs"`
		FrozenUntil *int64      `json:"frozenUntil"`
	}
	return Encode(struct {
		Type   string     `json:"type"`
		RaceID string     `json:"raceId"`
		Racers []progress `json:"racers"`
	}{"progress", spec.ID, each(racers, func(racer match.Racer) progress {
		run := race.Run(racer.ID)
		p := progress{
			PlayerID:    racer.ID,
			Left:        run.Position().Left(),
			BestLeft:    run.BestLeft(),
			State:       run.State(),
			FrozenUntil: instant(run.FrozenUntil()),
		}
		switch {
		case p.State == match.Cleared:
			p.TimeMs = new(run.Last().At.Sub(spec.StartsAt).Milliseconds())
		case p.State == match.Racing && over:
			p.State = match.TimedOut
		}
		return p
	})})
}

// Boards is the message for some of a race's boards, for those who may see them.
func Boards(raceID string, race *match.Race, racers []match.Racer) []byte {
	type board struct {
		PlayerID string `json:"playerId"`
		engine.Layout
	}
	return Encode(struct {
		Type   string  `json:"type"`
		RaceID string  `json:"raceId"`
		Boards []board `json:"boards"`
	}{"boards", raceID, each(racers, func(racer match.Racer) board {
		return board{racer.ID, race.Run(racer.ID).Position().Layout()}
	})})
}

// Result is how a race came out.
type Result struct {
	RaceID     string             `json:"raceId"`
	Game       string             `json:"game"`
	Rules      string             `json:"rules"`
	DealCode   string             `json:"dealCode"`
	Difficulty *solver.Difficulty `json:"difficulty"`
	Rated      bool               `json:"rated"`
	Standings  []Standing         `json:"standings"`
}

// Standing is one racer's outcome.
type Standing struct {
	Racer
	Place    int         `json:"place"`
	State    match.State `json:"state"`
	BestLeft int         `json:"bestLeft"`
	TimeMs   *int64      `json:"timeMs"`
	Moves    int         `json:"moves"`
	Score    int         `json:"score"`
}

func newResult(r match.Result) Result {
	return Result{
		RaceID:     r.Spec.ID,
		Game:       r.Spec.Game(),
		Rules:      r.Spec.Rules,
		DealCode:   r.Spec.DealCode,
		Difficulty: orNull(r.Spec.Difficulty),
		Rated:      r.Spec.Rated,
		Standings:  each(r.Standings, newStanding),
	}
}

func newStanding(s match.Standing) Standing {
	standing := Standing{
		Racer:    newRacer(s.Racer),
		Place:    s.Place,
		State:    s.State,
		BestLeft: s.BestLeft,
		Moves:    s.Moves,
		Score:    s.Score,
	}
	if s.State == match.Cleared {
		standing.TimeMs = new(s.Time.Milliseconds())
	}
	return standing
}

// ResultMessage is the message that ends a race.
func ResultMessage(r match.Result) []byte {
	return Encode(struct {
		Type string `json:"type"`
		Result
	}{"result", newResult(r)})
}

// Replay is a finished race with all of its moves.
type Replay struct {
	Result
	StartsAt int64 `json:"startsAt"`
	EndedAt  int64 `json:"endedAt"`
	Runs     []Run `json:"runs"` // null once the log has expired
}

// Run is one racer's moves.
type Run struct {
	PlayerID string `json:"playerId"`
	Moves    []Move `json:"moves"`
}

// Move is an accepted move.
type Move struct {
	Seq    int           `json:"seq"`
	Action string        `json:"action"`
	Cards  []engine.Card `json:"cards,omitzero"`
	AtMs   int64         `json:"atMs"`
	Left   int           `json:"left"`
	aid
}

// NewReplay returns a result with the moves of race, which may be nil.
func NewReplay(r match.Result, race *match.Race) Replay {
	replay := Replay{Result: newResult(r), StartsAt: r.Spec.StartsAt.UnixMilli(), EndedAt: r.EndedAt.UnixMilli()}
	if race == nil {
		return replay
	}
	newMove := func(run *match.Run) Move {
		last := run.Last()
		m := Move{
			Seq:    run.Seq(),
			Action: string(last.Action),
			AtMs:   last.At.Sub(r.Spec.StartsAt).Milliseconds(),
			Left:   run.Position().Left(),
			aid:    aidOf(run),
		}
		if last.Action == match.Play {
			m.Action, m.Cards = string(last.Play.Action()), last.Play.Cards()
		}
		return m
	}
	replay.Runs = each(r.Standings, func(s match.Standing) Run {
		return Run{PlayerID: s.ID, Moves: each(race.Run(s.ID).History(), newMove)}
	})
	return replay
}
