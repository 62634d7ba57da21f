package referee

import (
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/impatience-race/impatience/internal/deal/solverqueue"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/match"
)

// playOutLimit is how long the bots' remaining moves may take to work out. Only many
// bots on a deal that strains the solver need more, and they stop where they have got to.
const playOutLimit = 3 * time.Second

// botTurn is a move that a bot is going to make.
type botTurn struct {
	racer match.Racer
	move  match.Move
	at    time.Time
}

// finishBots stores the moves that the bots have yet to make, as far as they can be worked out by the deadline.
func (l *Live) finishBots(ctx context.Context, deadline time.Time) error {
	stored := l.View().Race
	race := stored.Clone()
	simulating, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	// With a turn of its own, it does not queue behind the same bots playing in real time.
	simulating = solverqueue.WithCaller(simulating, solverqueue.Caller{Name: l.spec.ID + " ahead", Background: true})
	if err := l.simulateBots(simulating, race); err != nil && simulating.Err() == nil {
		return err
	}

	var lanes errgroup.Group
	for _, racer := range l.spec.Racers {
		lanes.Go(func() error {
			for _, run := range race.Run(racer.ID).History()[stored.Run(racer.ID).Seq():] {
				last := run.Last()
				if _, err := l.append(ctx, store.Append{Lane: racer.ID, Seq: run.Seq()}, entryData{last.Step, last.At}); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return lanes.Wait()
}

// simulateBots applies to race the moves that its bots would make. It takes them in
// order of time, so wherever it is stopped, race is as it would have been at some moment.
func (l *Live) simulateBots(ctx context.Context, race *match.Race) error {
	var turns []botTurn
	plan := func(racer match.Racer) error {
		run := race.Run(racer.ID)
		if racer.Bot == "" || run.State() != match.Racing {
			return nil
		}
		move, at, err := l.nextTurn(ctx, racer, run)
		place, _ := slices.BinarySearchFunc(turns, at, func(t botTurn, at time.Time) int { return t.at.Compare(at) })
		turns = slices.Insert(turns, place, botTurn{racer, move, at})
		return err
	}
	for _, racer := range l.spec.Racers {
		if err := plan(racer); err != nil {
			return err
		}
	}
	for len(turns) > 0 && turns[0].at.Before(race.EndsAt()) {
		next := turns[0]
		turns = turns[1:]
		if err := race.Check(next.racer.ID, next.move, next.at); err != nil {
			return err
		}
		step, err := l.complete(ctx, next.racer.ID, race.Run(next.racer.ID), next.move)
		if err != nil {
			return err
		}
		race.Apply(next.racer.ID, match.Entry{Step: step, At: next.at})
		if err := plan(next.racer); err != nil {
			return err
		}
	}
	return nil
}
