// Package sealed deals cards that must stay secret while people attempt them at
// different times, as the daily deal and an any-time cup's must. It decides what the cards
// are and who may see them. Package lobby gives each player their one attempt.
package sealed

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/deal/daily"
	"github.com/impatience-race/impatience/internal/deal/solverqueue"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/match"
)

// Seal names a sealed deal, without giving away its cards.
type Seal struct {
	// Series is a sequence of deals, and Round one of them. Rounds sort in the order
	// they are played. A daily deal's are its game and its date.
	Series, Round string
	Game          *engine.Game
	Difficulty    solver.Difficulty
}

// Daily returns the seal of a game's deal for a date.
func Daily(game *engine.Game, date string) Seal {
	return Seal{Series: game.ID(), Round: date, Game: game, Difficulty: daily.Difficulty}
}

func (s Seal) name() string { return s.Series + "/" + s.Round }

// HiddenUntil returns when a viewer may see a finished race's cards and moves, or
// the zero time if they may now. viewerID is empty for a stranger.
func HiddenUntil(ctx context.Context, cups Cups, spec match.Spec, viewerID string, now time.Time) (time.Time, error) {
	switch opens := daily.Opens(spec.Day); {
	case !spec.Sealed() || spec.Has(viewerID):
		return time.Time{}, nil
	case spec.Cup.ID != "":
		return cups(ctx, spec.Cup, viewerID)
	case now.Before(opens):
		return opens, nil
	default:
		return time.Time{}, nil
	}
}

// Dealer finds the cards behind seals.
type Dealer struct {
	store   store.Store
	solver  *solverqueue.Queue
	secrets store.Table[string]
	// codes is a cache, since finding a deal can take the solver tens of milliseconds.
	codes    store.Table[string]
	reserved store.Table[reservation]
	cups     Cups
}

// NewDealer returns a Dealer whose secret is kept in s.
func NewDealer(s store.Store, solver *solverqueue.Queue, cups Cups) *Dealer {
	untilClosed := func(r *reservation) time.Duration { return max(r.ClosesAt.Sub(s.Now()), 0) }
	return &Dealer{
		store:    s,
		solver:   solver,
		secrets:  store.Table[string]{Records: s, Format: keys.Secret},
		codes:    store.Table[string]{Records: s, Format: keys.SealedDeal, TTL: 48 * time.Hour},
		reserved: store.Table[reservation]{Records: s, Format: keys.Reserved, TTL: time.Hour, Extra: untilClosed},
		cups:     cups,
	}
}

// Deal returns a seal's cards, which are the same on every node and at any time.
func (d *Dealer) Deal(ctx context.Context, seal Seal) (engine.Deal, error) {
	code, _, err := d.codes.Update(ctx, seal.name(), func(code *string, exists bool) error {
		if exists {
			return store.ErrUnchanged
		}
		deal, err := d.find(ctx, seal)
		*code = deal.Code()
		return err
	})
	if err != nil {
		return engine.Deal{}, fmt.Errorf("deal %s: %w", seal.name(), err)
	}
	return engine.ParseDeal(code)
}

// find returns the first winnable deal of the right difficulty in a sequence that
// only the store's secret can predict.
func (d *Dealer) find(ctx context.Context, seal Seal) (engine.Deal, error) {
	secret, _, err := d.secrets.Update(ctx, "daily", func(secret *string, exists bool) error {
		if exists {
			return store.ErrUnchanged
		}
		*secret = rand.Text()
		return nil
	})
	if err != nil {
		return engine.Deal{}, err
	}
	for n := 0; ; n++ {
		mac := hmac.New(sha256.New, []byte(secret))
		fmt.Fprintf(mac, "%s/%d", seal.name(), n)
		deal := seal.Game.Deal(binary.BigEndian.Uint64(mac.Sum(nil)))
		if _, grade, err := d.solver.Grade(ctx, deal); err != nil || grade == seal.Difficulty {
			return deal, err
		}
	}
}

// CheckUnsealed refuses a deal that can still be attempted under seal. Racing it by
// its code would rehearse it, and publish a winning line.
func (d *Dealer) CheckUnsealed(ctx context.Context, deal engine.Deal) error {
	for _, date := range daily.InPlay(d.store.Now()) {
		secret, err := d.Deal(ctx, Daily(deal.Game(), date))
		if err != nil {
			return err
		}
		if secret == deal {
			return refusal.New(refusal.BadRequest, "That is the daily deal. It can be played by its code once the day's last attempt has ended.")
		}
	}
	return d.checkUnreserved(ctx, deal)
}
