package cup

import (
	"context"
	"errors"
	"reflect"
	"time"

	"github.com/impatience-race/impatience/internal/cup/rules"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/store"
)

// Create makes a cup. Its organiser is not entered.
func (s *Service) Create(ctx context.Context, organiser player.Account, choices wire.CupChoices) (wire.Cup, error) {
	now := s.store.Now()
	settings, err := newSettings(choices, organiser.TimeZone, now)
	if err != nil {
		return wire.Cup{}, err
	}
	if err := s.checkCanOrganise(ctx, organiser.ID); err != nil {
		return wire.Cup{}, err
	}
	c, err := s.insert(ctx, rules.New(newID(), organiser.ID, settings, now), organiser.Player)
	return s.show(ctx, c, err)
}

// insert stores a new cup, or returns the one that another node has just stored under its id.
func (s *Service) insert(ctx context.Context, c rules.Cup, organiser player.Player) (stored, error) {
	if err := s.openRoom(ctx, &c, organiser); err != nil {
		return stored{}, err
	}
	return s.withJob(ctx, c.ID, func() (stored, error) {
		version, err := s.cups.Put(ctx, c.ID, c, 0)
		if errors.Is(err, store.ErrConflict) {
			return s.load(ctx, c.ID)
		}
		return stored{&c, version}, err
	})
}

// Edit changes a cup's settings before its start. Choices that only stop it repeating are taken at any time.
func (s *Service) Edit(ctx context.Context, id, playerID string, choices wire.CupChoices) (wire.Cup, error) {
	if reflect.DeepEqual(choices, wire.CupChoices{Repeat: new("")}) {
		c, err := s.stopRepeating(ctx, id, playerID)
		return s.show(ctx, c, err)
	}
	c, err := s.organise(ctx, id, playerID, func(c *rules.Cup, now time.Time) error {
		settings, err := applyChoices(choices, c.Settings, now)
		if err != nil {
			return err
		}
		if err := c.Edit(settings, now); err != nil || c.RoomCode == "" {
			return err
		}
		return s.config.Lobby.ConfigureCupRoom(ctx, c.RoomCode, c.ID, roomChoices(settings))
	})
	return s.show(ctx, c, err)
}

// Cancel calls off a cup that nobody has raced, or declines a duel.
func (s *Service) Cancel(ctx context.Context, id, playerID string, keepRepeating bool) (wire.Cup, error) {
	c, err := s.act(ctx, id, func(c *rules.Cup, now time.Time) error { return c.Cancel(playerID, keepRepeating, now) })
	return s.show(ctx, c, err)
}

// Close closes a cup's entries, or opens them again.
func (s *Service) Close(ctx context.Context, id, playerID string, closed bool) error {
	_, err := s.organise(ctx, id, playerID, func(c *rules.Cup, _ time.Time) error { return c.Close(closed) })
	return err
}

// Void stops round n from counting, or undoes that.
func (s *Service) Void(ctx context.Context, id, playerID string, n int, void bool) error {
	_, err := s.organise(ctx, id, playerID, func(c *rules.Cup, _ time.Time) error { return c.Void(n, void) })
	return err
}

// Disqualify stops an entrant from racing and their runs from counting, or undoes that.
func (s *Service) Disqualify(ctx context.Context, id, playerID, entrantID string, disqualified bool) error {
	_, err := s.organise(ctx, id, playerID, func(c *rules.Cup, _ time.Time) error { return c.Disqualify(entrantID, disqualified) })
	return err
}

// SetHidden takes a cup's text off the site and the cup out of its lists, or undoes that. It does the
// same to the latest of its series, whose successors follow it. It is for moderators, and idempotent.
func (s *Service) SetHidden(ctx context.Context, id string, hidden bool) error {
	_, err := s.withLatest(ctx, id, func(c *rules.Cup, _ time.Time) error {
		c.Hidden = hidden
		return nil
	})
	return err
}
