package moderation

import (
	"context"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/store/keys"
)

// Summary counts the site, without reading any of what it counts.
func (s *Service) Summary(ctx context.Context) (n wire.Summary, err error) {
	if n.Players, err = s.Players.Count(ctx, player.Everyone); err != nil {
		return n, err
	}
	if n.Bans, err = s.Players.Count(ctx, player.Restricted); err != nil {
		return n, err
	}
	if n.Reports, err = s.Reports.Len(ctx); err != nil {
		return n, err
	}
	if _, n.RacesUnderWay, err = s.Store.Range(ctx, keys.DueRaces, 0, 1); err != nil {
		return n, err
	}
	ids, err := s.Moderators.All(ctx)
	n.Moderators, n.Online = len(ids), s.Social.Online.Count()
	return n, err
}
