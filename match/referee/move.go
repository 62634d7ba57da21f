package referee

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/match"
)

// earlyGrace is how early a move may arrive and be held instead of refused. A
// client's estimate of the store's clock may be a little ahead.
const earlyGrace = 250 * time.Millisecond

// moveTimeout is how long a move may take before its racer is told to send it again.
const moveTimeout = 2 * time.Second

// errStale reports that the racer's lane is not where this node thought it was.
var errStale = errors.New("the fold is stale")

// Move checks and stores a racer's move number seq, and returns their run after
// it. Repeating a stored move returns the same run. After an error that is not a
// refusal the move may or may not be stored, and should be sent again.
func (l *Live) Move(ctx context.Context, playerID string, seq int, m match.Move) (*match.Run, error) {
	ctx, cancel := context.WithTimeout(ctx, moveTimeout)
	defer cancel()
	run, err := l.tryMove(ctx, playerID, seq, m)
	if !errors.Is(err, errStale) {
		return run, err
	}
	if err := l.CatchUp(ctx); err != nil {
		return nil, err
	}
	run, err = l.tryMove(ctx, playerID, seq, m)
	if errors.Is(err, errStale) {
		return nil, refusal.New(refusal.BadSeq, "The next move is number %d, not %d.", l.Run(playerID).Seq()+1, seq)
	}
	return run, err
}

func (l *Live) tryMove(ctx context.Context, playerID string, seq int, m match.Move) (*match.Run, error) {
	run, err := l.check(ctx, playerID, seq, m)
	if err != nil || run.Seq() == seq {
		return run, err
	}
	step, err := l.complete(ctx, playerID, run, m)
	if err != nil {
		return nil, err
	}
	offer := store.Append{Lane: playerID, Seq: seq}
	if m.Play.Action() == engine.Remove && len(m.Play.Cards()) == run.Position().Left() {
		offer.CloseWithin = cmp.Or(l.spec.FinishWindow, match.DefaultFinishWindow)
	}

	entry, err := l.append(ctx, offer, entryData{Step: step})
	switch {
	case errors.Is(err, store.ErrConflict):
		return nil, errStale
	case errors.Is(err, store.ErrClosed):
		return nil, refusal.New(refusal.NotRacing, "The race is over.")
	case err != nil:
		l.wakeUp() // it may be stored even so, and no notice need tell this node
		return nil, fmt.Errorf("append move %d: %w", seq, err)
	}
	if _, err := l.apply(&entry); err != nil {
		return nil, errStale
	}
	return l.Run(playerID).At(seq), nil
}

// check returns the run that move seq would extend, or, if that very move is
// already stored, the run that it made.
func (l *Live) check(ctx context.Context, playerID string, seq int, m match.Move) (*match.Run, error) {
	for {
		now := l.referee.store.Now()
		l.mu.Lock()
		race := l.fold.race
		run, early, err := race.Run(playerID), race.FreeAt(playerID).Sub(now), race.Check(playerID, m, now)
		l.mu.Unlock()

		switch {
		case run == nil:
			return nil, err
		case seq < 1 || seq > run.Seq()+1:
			return nil, errStale
		case seq <= run.Seq():
			run = run.At(seq)
			if run.Last().Move != m {
				return nil, errStale
			}
			return run, nil
		case err == nil || early <= 0 || early > earlyGrace:
			return run, err
		}
		if !sleep(ctx, early) {
			return nil, ctx.Err()
		}
	}
}

// Resign resigns on a racer's behalf, unless their run cannot be resigned just now.
func (l *Live) Resign(ctx context.Context, playerID string) error {
	_, err := l.Move(ctx, playerID, l.Run(playerID).Seq()+1, match.Move{Action: match.Resign})
	if refusal.CodeOf(err) != "" {
		return nil
	}
	return err
}

func (l *Live) append(ctx context.Context, offer store.Append, step entryData) (_ store.Entry, err error) {
	if offer.Data, err = step.encode(); err != nil {
		return store.Entry{}, err
	}
	return l.referee.store.Append(ctx, l.spec.ID, offer)
}
