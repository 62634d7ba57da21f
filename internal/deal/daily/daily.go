// Package daily is the calendar and the dealing of the daily deal.
package daily

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/deal/solverqueue"
	"github.com/impatience-race/impatience/internal/store"
)

// The terms of an attempt.
const (
	Difficulty = solver.Medium
	Countdown  = 3 * time.Second
	TimeLimit  = 30 * time.Minute
)

const day = 24 * time.Hour

// Day returns the date of the deal that is current at t.
func Day(t time.Time) string { return t.UTC().Format(time.DateOnly) }

// Next returns when the deal that is current at t gives way.
func Next(t time.Time) time.Time { return t.UTC().Truncate(day).Add(day) }

// Opens returns when the last attempt at a date's deal must have ended, or the
// zero time for no date.
func Opens(date string) time.Time {
	t, err := time.Parse(time.DateOnly, date)
	if err != nil {
		return time.Time{}
	}
	return Next(t).Add(Countdown + TimeLimit)
}

// Deal returns a game's deal for a date. It is stored once found, since finding it
// can take the solver tens of milliseconds.
func Deal(ctx context.Context, s store.Records, a *solverqueue.Advisor, game *engine.Game, date string) (engine.Deal, error) {
	codes := store.Table[string]{Records: s, Prefix: "daily/", TTL: 2 * day}
	code, _, err := codes.Update(ctx, game.ID()+"/"+date, func(code *string, exists bool) error {
		if exists {
			return store.ErrUnchanged
		}
		deal, err := find(ctx, s, a, game, date)
		*code = deal.Code()
		return err
	})
	if err != nil {
		return engine.Deal{}, err
	}
	return engine.ParseDeal(code)
}

// find returns the first winnable deal of the right difficulty in a sequence that
// only the store's secret can predict.
func find(ctx context.Context, s store.Records, a *solverqueue.Advisor, game *engine.Game, date string) (engine.Deal, error) {
	secrets := store.Table[string]{Records: s, Prefix: "secret/"}
	secret, _, err := secrets.Update(ctx, "daily", func(secret *string, exists bool) error {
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
		fmt.Fprintf(mac, "%s/%s/%d", game.ID(), date, n)
		deal := game.Deal(binary.BigEndian.Uint64(mac.Sum(nil)))
		if _, grade, err := a.Grade(ctx, deal); err != nil || grade == Difficulty {
			return deal, err
		}
	}
}

// IsSecret reports whether a deal is a daily one that can still be attempted.
func IsSecret(ctx context.Context, s store.Store, a *solverqueue.Advisor, deal engine.Deal) (bool, error) {
	now := s.Now()
	for _, date := range slices.Compact([]string{Day(now), Day(now.Add(-Countdown - TimeLimit))}) {
		if daily, err := Deal(ctx, s, a, deal.Game(), date); err != nil || daily == deal {
			return err == nil, err
		}
	}
	return false, nil
}
