package cup

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/impatience-race/impatience/internal/cup/rules"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/player/usertext"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
)

// maxHiddenByBan is how many of an organiser's cups follow their ban. It is over maxOrganised, so all that are not over do.
const maxHiddenByBan = 100

// FollowAccount hides a player's cups while they are banned, and shows them again afterwards. It
// also takes a name that a moderator has replaced out of their text. It is idempotent.
func (s *Service) FollowAccount(ctx context.Context, playerID string) error {
	account, err := s.config.Players.Get(ctx, playerID)
	for err == nil {
		banned := account.Banned
		if err = s.updateOrganised(ctx, account); err != nil {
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

func (s *Service) updateOrganised(ctx context.Context, organiser player.Account) error {
	listed, _, err := s.store.Range(ctx, keys.PlayerCups+organiser.ID, 0, maxScanned)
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
		if trial := c; c.Duel || !followOrganiser(&trial, organiser) {
			continue
		}
		_, err := s.act(ctx, c.ID, func(c *rules.Cup, _ time.Time) error {
			followOrganiser(c, organiser)
			return nil
		})
		if err != nil && !errors.Is(err, errNoCup) {
			return err
		}
	}
	return nil
}

// followOrganiser reports whether it changed the cup.
func followOrganiser(c *rules.Cup, organiser player.Account) bool {
	title := usertext.Without(c.Settings.Title, organiser.ForbiddenName())
	description := usertext.Without(c.Settings.Description, organiser.ForbiddenName())
	changed := c.OrganiserBanned != organiser.Banned || title != c.Settings.Title || description != c.Settings.Description
	c.OrganiserBanned, c.Settings.Title, c.Settings.Description = organiser.Banned, title, description
	return changed
}
