// Package moderators keeps who may moderate, and the links that make their opener one.
package moderators

import (
	"context"
	"errors"
	"slices"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
)

const (
	rosterID      = "all"
	maxModerators = 100
)

// Roster is the site's moderators.
type Roster struct {
	store store.Store
	ids   store.Table[[]string]
	links store.Table[link]
}

// NewRoster returns the moderators kept in s.
func NewRoster(s store.Store) *Roster {
	return &Roster{
		store: s,
		ids:   store.Table[[]string]{Records: s, Format: keys.Moderators},
		links: store.Table[link]{Records: s, Format: keys.ModeratorLink, TTL: LinkLife},
	}
}

// All returns the moderators' ids, in the order in which they were named.
func (r *Roster) All(ctx context.Context) ([]string, error) {
	ids, _, err := r.ids.Get(ctx, rosterID)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	return ids, err
}

// Has reports whether a player is a moderator. It reads the store, so a removal holds at once on every node.
func (r *Roster) Has(ctx context.Context, playerID string) (bool, error) {
	ids, err := r.All(ctx)
	return slices.Contains(ids, playerID), err
}

// Add makes a player a moderator.
func (r *Roster) Add(ctx context.Context, playerID string) error { return r.add(ctx, playerID, false) }

func (r *Roster) add(ctx context.Context, playerID string, onlyAsFirst bool) error {
	_, _, err := r.ids.Update(ctx, rosterID, func(ids *[]string, _ bool) error {
		switch {
		case slices.Contains(*ids, playerID):
			return store.ErrUnchanged
		case onlyAsFirst && len(*ids) > 0:
			return errNotFirst
		case len(*ids) >= maxModerators:
			return refusal.New(refusal.BadRequest, "A site can have up to %d moderators.", maxModerators)
		}
		*ids = append(*ids, playerID)
		return nil
	})
	return err
}

// Remove makes a moderator an ordinary player.
func (r *Roster) Remove(ctx context.Context, playerID string) error {
	_, _, err := r.ids.Update(ctx, rosterID, func(ids *[]string, _ bool) error {
		i := slices.Index(*ids, playerID)
		if i < 0 {
			return store.ErrUnchanged
		}
		*ids = slices.Delete(*ids, i, i+1)
		return nil
	})
	return err
}
