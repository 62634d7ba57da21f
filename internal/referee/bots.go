package referee

import (
	"context"
	"time"

	"github.com/impatience-race/impatience/internal/bot"
	"github.com/impatience-race/impatience/match"
)

// startBots drives the race's bots until ctx ends. A bot's turn is a function of
// its run so far, so nodes that drive the same bot offer the same moves, which
// the log stores once, and a node that takes over needs no state.
func (l *Live) startBots(ctx context.Context) {
	for _, racer := range l.spec.Racers {
		if racer.Bot != "" {
			l.referee.running.Go(func() { l.drive(ctx, racer) })
		}
	}
}

func (l *Live) drive(ctx context.Context, racer match.Racer) {
	for l.Result() == nil && ctx.Err() == nil {
		// A finished bot keeps checking, as a failover can put it back in the race.
		if run := l.Run(racer.ID); run.State() != match.Racing || l.takeTurn(ctx, racer, run) != nil {
			sleep(ctx, time.Second)
		}
	}
}

func (l *Live) takeTurn(ctx context.Context, racer match.Racer, run *match.Run) error {
	move, pause, err := bot.Next(ctx, bot.Level(racer.Bot), l.spec.ID+racer.ID, run)
	if err != nil {
		return err
	}
	free := l.spec.StartsAt
	for _, t := range []time.Time{run.Last().At, run.FrozenUntil()} {
		if t.After(free) {
			free = t
		}
	}
	if !sleep(ctx, free.Add(pause).Sub(l.referee.store.Now())) {
		return ctx.Err()
	}
	_, err = l.Move(ctx, racer.ID, run.Seq()+1, move)
	return err
}
