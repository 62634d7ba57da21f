package referee

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/impatience-race/impatience/internal/telemetry"
	"github.com/impatience-race/impatience/match"
)

const (
	// logPoll is how often a log is read without a notice. A gap shows that a
	// notice was lost, but losing the last one leaves no gap.
	logPoll = 2 * time.Second
	// dueSlack gives the nodes that follow a race time to act before all others do.
	dueSlack   = 2 * time.Second
	retryDelay = 500 * time.Millisecond
)

// run keeps the fold current and ends the race when it is over.
func (l *Live) run() {
	r := l.referee
	ctx, cancel := context.WithCancel(r.ctx)
	defer cancel()
	defer r.store.FollowLog(l.spec.ID, l.onNotice)()
	startBots := sync.OnceFunc(func() { l.startBots(ctx) })

	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
		select {
		case <-l.wake:
		case <-timer.C:
			if l.canSkipPoll() {
				timer.Reset(logPoll)
				continue
			}
		case <-ctx.Done():
			return
		}
		if l.Result() == nil {
			wait := retryDelay
			err := telemetry.Recover(func() (err error) {
				wait, err = l.advance(ctx)
				return err
			})
			r.telemetry.Failure("cannot follow a race", err, "race", l.spec.ID)
			l.healthy = err == nil
			if l.healthy {
				startBots()
			}
			timer.Reset(wait)
		}
		if !l.botsRacing() && r.retire(l) {
			return
		}
	}
}

// canSkipPoll reports that a poll can be skipped: notices have kept the fold whole and
// growing since the last, and the race has no bots to stay due for and no end in sight.
func (l *Live) canSkipPoll() bool {
	l.mu.Lock()
	grown := l.fold.next > l.polled && l.fold.next == len(l.fold.checksums)
	l.polled = l.fold.next
	l.mu.Unlock()
	return grown && l.healthy && !l.botsRacing() && l.EndsAt().Sub(l.referee.store.Now()) > logPoll
}

// advance does what the race needs now, and returns how soon to look again.
func (l *Live) advance(running context.Context) (time.Duration, error) {
	ctx, cancel := context.WithTimeout(running, storeTimeout)
	defer cancel()
	if err := l.CatchUp(ctx); err != nil {
		return retryDelay, err
	}
	now := l.referee.store.Now()
	l.mu.Lock()
	over, endsAt, length := l.fold.closed || l.fold.race.Over(now), l.fold.race.EndsAt(), l.fold.next
	l.mu.Unlock()
	if over {
		ctx, cancel := context.WithTimeout(running, timeoutFor(length))
		defer cancel()
		return retryDelay, l.finish(ctx)
	}
	if due := l.nextDue(endsAt); !due.Equal(l.dueAt) {
		if err := l.setDue(ctx, due); err != nil {
			return retryDelay, err
		}
		l.dueAt = due
	}
	return min(logPoll, endsAt.Sub(now)), nil
}

// nextDue returns when another node should step in if this one falls silent: at
// the end, or within seconds while there are bots to drive.
func (l *Live) nextDue(endsAt time.Time) time.Time {
	if soon := l.referee.store.Now().Add(logPoll); soon.Before(endsAt) && l.botsRacing() {
		return soon.Add(dueSlack)
	}
	return endsAt.Add(dueSlack)
}

func (l *Live) setDue(ctx context.Context, at time.Time) error {
	return l.referee.due.Schedule(ctx, l.spec.ID, at)
}

func (l *Live) botsRacing() bool {
	return l.stillRacing(func(r match.Racer) bool { return r.Bot != "" })
}

func (l *Live) stillRacing(is func(match.Racer) bool) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.result == nil && slices.ContainsFunc(l.spec.Racers, func(r match.Racer) bool {
		return is(r) && l.fold.race.Run(r.ID).State() == match.Racing
	})
}
