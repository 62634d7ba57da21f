package referee

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/telemetry"
	"github.com/impatience-race/impatience/match"
	"github.com/impatience-race/impatience/match/internal/bot"
)

// NewBot returns a bot of the named level, whose name is none of those taken.
func (*Referee) NewBot(level string, taken []string) (match.Racer, error) {
	parsed, err := bot.ParseLevel(level)
	if err != nil {
		return match.Racer{}, err
	}
	return match.Racer{ID: uuid.NewString(), Name: bot.Name(parsed, taken), Bot: string(parsed)}, nil
}

// NewFillers returns the bots that keep a lone racer company, one of each level but the strongest.
func (r *Referee) NewFillers(taken []string) ([]match.Racer, error) {
	var bots []match.Racer
	for _, level := range []string{"easy", "medium", "hard"} {
		filler, err := r.NewBot(level, taken)
		if err != nil {
			return nil, err
		}
		bots = append(bots, filler)
	}
	return bots, nil
}

// startBots drives the race's bots until ctx ends. A bot's turn is a function of
// its run so far, so nodes that drive the same bot offer the same moves, which
// the log stores once, and a node that takes over needs no state.
func (l *Live) startBots(ctx context.Context) {
	for _, racer := range l.spec.Racers {
		if racer.Bot != "" {
			l.referee.running.Go(func() { l.runBot(ctx, racer) })
		}
	}
}

func (l *Live) runBot(ctx context.Context, racer match.Racer) {
	for l.Result() == nil && ctx.Err() == nil {
		run := l.Run(racer.ID)
		if run.State() != match.Racing {
			sleep(ctx, time.Second) // a failover can put a finished bot back in the race
			continue
		}
		if err := telemetry.Recover(func() error { return l.takeTurn(ctx, racer, run) }); err != nil {
			l.referee.telemetry.Failure("cannot move a bot", err, "race", l.spec.ID)
			sleep(ctx, time.Second)
		}
	}
}

func (l *Live) takeTurn(ctx context.Context, racer match.Racer, run *match.Run) error {
	move, at, err := l.nextTurn(ctx, racer, run)
	if err != nil {
		return err
	}
	if !sleep(ctx, at.Sub(l.referee.store.Now())) {
		return ctx.Err()
	}
	_, err = l.Move(ctx, racer.ID, run.Seq()+1, move)
	return err
}

// nextTurn returns what a bot does next, and when.
func (l *Live) nextTurn(ctx context.Context, racer match.Racer, run *match.Run) (match.Move, time.Time, error) {
	move, pause, err := bot.Next(l.solvingFor(ctx, racer.ID), l.referee.solver.Solve, bot.Level(racer.Bot), l.spec.ID+racer.ID, run)
	free := slices.MaxFunc([]time.Time{l.spec.StartOf(racer.ID), run.Last().At, run.FrozenUntil()}, time.Time.Compare)
	return move, free.Add(pause), err
}

// Skip is PlayOutBots for a racer who has only bots left to wait for.
func (l *Live) Skip(ctx context.Context, playerID string) error {
	if !l.spec.Has(playerID) {
		return refusal.New(refusal.NotRacing, "You are not in this race.")
	}
	if l.PeopleRacing() {
		return refusal.New(refusal.WrongPhase, "Someone is still racing.")
	}
	return l.PlayOutBots(ctx)
}

// PeopleRacing reports whether any racer but a bot has yet to finish.
func (l *Live) PeopleRacing() bool {
	return l.stillRacing(func(r match.Racer) bool { return r.Bot == "" })
}

// EndNow ends the race with every run as it stands, even before its start.
func (l *Live) EndNow(ctx context.Context) error {
	defer l.wakeUp()
	return l.referee.store.CloseLog(ctx, l.spec.ID)
}

// PlayOutBots stores the bots' remaining moves at once, and ends the race. Each move has
// the time it would have been made at, so the standings are those that waiting would have given.
func (l *Live) PlayOutBots(ctx context.Context) error {
	deadline := time.Now().Add(playOutLimit)
	for {
		if err := l.CatchUp(ctx); err != nil {
			return err
		}
		switch err := l.finishBots(ctx, deadline); {
		case errors.Is(err, store.ErrConflict): // a bot has just moved in real time
		case err != nil && !errors.Is(err, store.ErrClosed):
			return err
		default:
			return l.EndNow(ctx)
		}
	}
}
