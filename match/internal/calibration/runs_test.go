package calibration

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/fairplay/evidence"
	"github.com/impatience-race/impatience/match"
)

// judged is a simulated run.
type judged struct {
	evidence.Run
	ranked bool
}

// playDeals has each kind of player run each of n winnable deals of a difficulty, taking the games in turn.
// Each seed has its own deals. It returns the runs by kind.
func playDeals(seed uint64, games []string, difficulty solver.Difficulty, n int) map[string][]judged {
	runs := map[string][]judged{}
	random := rand.New(rand.NewPCG(seed, 0))
	for i := range n {
		deal := findDeal(random, must(engine.GameByID(games[i%len(games)])), difficulty)
		t := &table{random, map[engine.Position]solver.Solution{}}
		for _, k := range kinds {
			runs[k.name] = append(runs[k.name], playDeal(t, deal, k.make(t)))
		}
	}
	return runs
}

func findDeal(random *rand.Rand, game *engine.Game, difficulty solver.Difficulty) engine.Deal {
	for {
		deal := game.Deal(random.Uint64N(1 << 50))
		if must(solver.Solve(context.Background(), deal.Position())).Verdict == solver.Winnable && solver.Grade(deal.Position()) == difficulty {
			return deal
		}
	}
}

// playDeal plays a solo game through the real rules, and judges it as the server does.
func playDeal(t *table, deal engine.Deal, next player) judged {
	const id = "player"
	now := time.Unix(1_800_000_000, 0)
	spec := match.Spec{Rules: deal.Game().Rules(), DealCode: deal.Code(), Racers: []match.Racer{{ID: id}}, StartsAt: now, EndsAt: now.Add(24 * time.Hour)}
	race := must(match.New(spec))
	for run := race.Run(id); run.State() == match.Racing; run = race.Run(id) {
		move, pause := next(run)
		if free := race.FreeAt(id); free.After(now) {
			now = free
		}
		now = now.Add(pause)
		step := match.Step{Move: must(move, race.Check(id, move, now))}
		if move.Action == match.Rescue {
			step.Kept = must(solver.LastWinnable(context.Background(), run.Positions()))
		}
		race.Apply(id, match.Entry{Step: step, At: now})
	}
	figures := must(evidence.Judge(context.Background(), race.Run(id), t.solve))
	return judged{figures, spec.Unranked(race.Result(now).Standings[0]) == ""}
}
