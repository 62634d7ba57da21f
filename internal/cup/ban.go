package cup

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/impatience-race/impatience/internal/cup/rules"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
)

// maxHiddenByBan is how many of an organiser's cups follow their ban. It is over maxOrganised, so all that are not over do.
const maxHiddenByBan = 100

// FollowBan hides a player's cups while they are banned, and shows them again afterwards. It is idempotent.
func (s *Service) FollowBan(ctx context.Context, playerID string) error {
	account, err := s.config.Players.Get(ctx, playerID)
	for err == nil {
		banned := account.Banned
		if err = s.markBan(ctx, playerID, banned); err != nil {
			break
		}
		// A ban that was lifted meanwhile has passed over the cups that were not yet marked.
		account, err = s.config.Players.Get(ctx, playerID)
		if account.Banned == banned {
			break
		}
	}
	return err
}

func (s *Service) markBan(ctx context.Context, playerID string, banned bool) error {
	listed, _, err := s.store.Range(ctx, keys.PlayerCups+playerID, 0, maxScanned)
	if err != nil {
		return err
	}
	ids := members(slices.DeleteFunc(listed, func(p store.Placed) bool { return p.Tie != 0 }))
	cups, err := s.loadMany(ctx, ids[:min(len(ids), maxHiddenByBan)])
	if err != nil {
		return err
	}
	for _, c := range cups {
		// A duel has no text of the challenger's.
		if c.Duel || c.OrganiserBanned == banned {
			continue
		}
		_, err := s.act(ctx, c.ID, func(c *rules.Cup, _ time.Time) error {
			c.OrganiserBanned = banned
			return nil
		})
		if err != nil && !errors.Is(err, errNoCup) {
			return err
		}
	}
	return nil
}
