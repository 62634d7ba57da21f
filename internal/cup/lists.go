package cup

import (
	"cmp"
	"context"
	"slices"

	"github.com/impatience-race/impatience/internal/cup/rules"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
)

const (
	// maxOrganised is how many cups that are not over, duels included, one player may have made.
	maxOrganised = 50
	// maxScanned bounds the part of a player's list in which those are looked for.
	maxScanned = 1000
	// notOver is added to a start in Unix milliseconds, to put it before any end that is negated.
	notOver = -1 << 50
)

// The lists only lead to cups. A reader goes by the cup itself, since a list can be a moment behind.

// listOrder puts cups that are not over first, the soonest first, and then the rest, the latest first.
func listOrder(c *rules.Cup) int64 {
	if c.Over() {
		return -c.EndedAt.UnixMilli()
	}
	return notOver + cmp.Or(c.Settings.StartsAt, c.CreatedAt).UnixMilli()
}

// list brings the lists of open and of public cups, and the organiser's, into line with a cup.
func (s *Service) list(ctx context.Context, c *rules.Cup) error {
	if err := s.setListed(ctx, keys.OpenCups, c, !c.Over()); err != nil {
		return err
	}
	if err := s.setListed(ctx, keys.PublicCups, c, c.Listed()); err != nil || c.OrganiserID == "" {
		return err
	}
	return s.listFor(ctx, c.OrganiserID, c)
}

func (s *Service) setListed(ctx context.Context, list string, c *rules.Cup, listed bool) error {
	if !listed {
		return s.store.RemoveRank(ctx, list, c.ID, 0)
	}
	return s.store.SetRank(ctx, list, store.Ranked{Member: c.ID, Score: listOrder(c)}, 0)
}

// listFor brings a player's list into line with a cup. Its tie-break is 0 for a cup that they organise.
func (s *Service) listFor(ctx context.Context, playerID string, c *rules.Cup) error {
	if !c.Involves(playerID) {
		return s.store.RemoveRank(ctx, keys.PlayerCups+playerID, c.ID, 0)
	}
	ranked := store.Ranked{Member: c.ID, Score: listOrder(c)}
	if c.OrganiserID != playerID {
		ranked.Tie = 1
	}
	return s.store.SetRank(ctx, keys.PlayerCups+playerID, ranked, 0)
}

// organising returns the ids of the cups that a player organises and that are not over.
func (s *Service) organising(ctx context.Context, playerID string) ([]string, error) {
	listed, err := s.store.RangeUpTo(ctx, keys.PlayerCups+playerID, notOver/2, maxScanned)
	return members(slices.DeleteFunc(listed, func(p store.Placed) bool { return p.Tie != 0 })), err
}

func (s *Service) checkCanOrganise(ctx context.Context, playerID string) error {
	ids, err := s.organising(ctx, playerID)
	if len(ids) >= maxOrganised {
		return refusal.New(refusal.WrongPhase, "You have %d cups and duels that are not over, which is the limit. Cancel one first.", maxOrganised)
	}
	return err
}

func members(listed []store.Placed) []string {
	return wire.Each(listed, func(p store.Placed) string { return p.Member })
}

// loadMany returns those of the cups that exist and can be read, in order.
func (s *Service) loadMany(ctx context.Context, ids []string) ([]rules.Cup, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	found, err := s.cups.GetReadable(ctx, ids, func(_ string, err error) { s.config.Telemetry.Skipped(err) })
	cups := make([]rules.Cup, 0, len(found))
	for _, id := range ids {
		if c, exists := found[id]; exists {
			cups = append(cups, c)
		}
	}
	return cups, err
}

// readList returns those cups on a page of a list that keep accepts, and the list's size.
func (s *Service) readList(ctx context.Context, list string, from, limit int, keep func(*rules.Cup) bool) ([]rules.Cup, int, error) {
	listed, size, err := s.store.Range(ctx, list, from, limit)
	if err != nil {
		return nil, 0, err
	}
	cups, err := s.loadMany(ctx, members(listed))
	cups = slices.DeleteFunc(cups, func(c rules.Cup) bool { return !keep(&c) })
	slices.SortStableFunc(cups, func(a, b rules.Cup) int { return cmp.Compare(listOrder(&a), listOrder(&b)) })
	return cups, size, err
}

// Public returns a page of the public cups that are not over, the soonest first, and how many there are.
func (s *Service) Public(ctx context.Context, from, limit int) ([]wire.Cup, int, error) {
	cups, size, err := s.readList(ctx, keys.PublicCups, from, limit, (*rules.Cup).Listed)
	if err != nil {
		return nil, 0, err
	}
	name, err := s.namer(ctx, cups, nil)
	now := s.store.Now()
	return wire.Each(cups, func(c rules.Cup) wire.Cup { return newCup(&c, name, now) }), size, err
}

// OfPlayer returns those on a page of a player's cups that a viewer may see, and the size of the whole list.
func (s *Service) OfPlayer(ctx context.Context, playerID, viewerID string, from, limit int) ([]wire.PlayerCup, int, error) {
	cups, size, err := s.readList(ctx, keys.PlayerCups+playerID, from, limit, func(c *rules.Cup) bool {
		return c.Involves(playerID) && c.VisibleTo(viewerID)
	})
	if err != nil {
		return nil, 0, err
	}
	name, err := s.namer(ctx, cups, nil)
	now := s.store.Now()
	return wire.Each(cups, func(c rules.Cup) wire.PlayerCup {
		row := wire.PlayerCup{Cup: newCup(&c, name, now)}
		if e := c.Entry(playerID); e != nil {
			row.Entered, row.RoundsLeft = true, c.RoundsLeft(*e)
			if e.Place > 0 {
				row.Place, row.Points = new(e.Place), new(e.Total.Points)
			}
		}
		return row
	}), size, err
}
