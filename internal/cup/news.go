package cup

import (
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/impatience-race/impatience/internal/cup/rules"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/social"
	"github.com/impatience-race/impatience/internal/social/inbox"
)

const (
	// toldAtOnce is how many players one attend tells. A job tells as many more each second.
	toldAtOnce = 250
	inFlight   = 32

	newsLife     = 7 * 24 * time.Hour
	reminderLife = time.Hour

	// duelResult takes the place of rules.NewsFinished in a duel.
	duelResult inbox.Kind = "duel_result"
)

// tell delivers some of a cup's news, and returns the cup with what is left.
func (s *Service) tell(ctx context.Context, c stored) (stored, error) {
	for budget := toldAtOnce; len(c.News) > 0 && budget > 0; {
		news := c.News[0]
		ids, last := c.Untold(budget)
		var g errgroup.Group
		g.SetLimit(inFlight)
		for _, id := range ids {
			g.Go(func() error { return errors.Join(s.listFor(ctx, id, c.Cup), s.post(ctx, id, c.Cup, news)) })
		}
		err := g.Wait()
		if err != nil {
			return c, err
		}
		budget -= max(len(ids), 1)
		c, err = s.update(ctx, c.ID, func(c *rules.Cup, _ time.Time) error { return unchangedUnless(c.NoteTold(news, ids, last)) })
		if err != nil {
			return c, err
		}
	}
	return c, nil
}

// post puts news in one player's inbox, in place of what it had about the cup.
func (s *Service) post(ctx context.Context, playerID string, c *rules.Cup, news rules.News) error {
	item, life := inbox.News{Kind: inbox.Kind(news.Kind), CupID: c.ID}, newsLife
	switch {
	case playerID == news.ByID, news.Kind == rules.NewsFinished && !c.Raced():
		return s.config.Social.Inbox.DropCup(ctx, playerID, c.ID)
	case news.Kind == rules.NewsFinished && c.Duel:
		item.Kind, item.FromID = duelResult, c.Rival(playerID)
	case news.Kind == rules.NewsDuel, news.Kind == rules.NewsCancelled && c.Duel:
		item.FromID = news.ByID
	case news.Kind == rules.NewsNext:
		item.CupID = c.NextID()
	case news.Kind == rules.NewsReminder:
		life = reminderLife
	}
	return s.config.Social.Inbox.PostCupNews(ctx, playerID, item, life)
}

// Invite puts an invitation to a cup in a friend's inbox. It lasts a week, or until the cup starts if that is later.
func (s *Service) Invite(ctx context.Context, from player.Player, toID, id string) (social.Item, error) {
	c, err := s.load(ctx, id)
	if err != nil {
		return social.Item{}, err
	}
	now := s.store.Now()
	if err := c.CheckOpen(now); err != nil && (c.Over() || !c.Involves(toID)) {
		return social.Item{}, err
	}
	return s.config.Social.InviteToCup(ctx, from, toID, c.ID, max(newsLife, c.Settings.StartsAt.Sub(now)))
}

// Describe adds to those of a player's inbox items that are about cups their titles, and how duels came out.
func (s *Service) Describe(ctx context.Context, playerID string, items []wire.InboxItem) error {
	var ids []string
	for _, item := range items {
		if item.CupID != nil {
			ids = append(ids, *item.CupID)
		}
	}
	cups, err := s.loadMany(ctx, ids)
	for _, c := range cups {
		for i, item := range items {
			if item.CupID == nil || *item.CupID != c.ID {
				continue
			}
			items[i].CupTitle = new(titleOf(&c))
			switch {
			case item.Kind == duelResult:
				items[i].Outcome = new(outcome(c.Winners(), playerID))
			case item.Kind == inbox.Kind(rules.NewsNext) && c.Cancelled: // only its entrants are told of that
				items[i].Kind = inbox.Kind(rules.NewsCancelled)
			}
		}
	}
	return err
}

func outcome(winners []string, playerID string) string {
	switch {
	case len(winners) != 1:
		return "tied"
	case slices.Contains(winners, playerID):
		return "won"
	}
	return "lost"
}
