package cup

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/impatience-race/impatience/internal/cup/rules"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/store"
)

// series is stored once a cup has repeated, under the first one's id.
type series struct {
	Latest int `json:"latest"` // the number of its newest cup
}

// repeat makes the cup that follows c. Its id follows from c's, so it is made once however many nodes try.
func (s *Service) repeat(ctx context.Context, c stored) (stored, error) {
	_, err := s.load(ctx, c.NextID())
	if errors.Is(err, errNoCup) {
		err = s.insertNext(ctx, c.Cup)
	}
	if refusal.CodeOf(err) != "" { // the organiser is gone or banned
		return s.update(ctx, c.ID, endSeries)
	}
	if err != nil {
		return c, err
	}
	_, _, err = s.series.Update(ctx, c.SeriesID(), func(rec *series, _ bool) error {
		rec.Latest = max(rec.Latest, c.Number()+1)
		return nil
	})
	if err != nil {
		return c, err
	}
	return s.update(ctx, c.ID, func(c *rules.Cup, _ time.Time) error {
		c.NoteNext()
		return nil
	})
}

func (s *Service) insertNext(ctx context.Context, c *rules.Cup) error {
	organiser, err := s.config.Players.Get(ctx, c.OrganiserID)
	if err != nil {
		return err
	}
	if err := organiser.CheckNotBanned(); err != nil {
		return err
	}
	_, err = s.insert(ctx, c.Next(s.store.Now()), organiser.Player)
	return err
}

func endSeries(c *rules.Cup, _ time.Time) error {
	c.Settings.Repeat = ""
	return nil
}

// stopRepeating makes the latest cup of a series its last.
func (s *Service) stopRepeating(ctx context.Context, id, playerID string) (stored, error) {
	return s.withLatest(ctx, id, func(c *rules.Cup, now time.Time) error {
		if err := c.CheckOrganiser(playerID); err != nil {
			return err
		}
		return endSeries(c, now)
	})
}

// withLatest is act on a cup, and then on the latest of its series if that is another.
func (s *Service) withLatest(ctx context.Context, id string, apply change) (stored, error) {
	c, err := s.act(ctx, id, apply)
	if err != nil || !c.Series.HasNext {
		return c, err
	}
	latest, err := s.latest(ctx, c.ID)
	if err == nil {
		_, err = s.act(ctx, latest.ID, apply)
	}
	return c, err
}

// latest returns the newest cup of a series, given the id of any of them.
func (s *Service) latest(ctx context.Context, typedID string) (stored, error) {
	c, err := s.load(ctx, typedID)
	if err != nil || !c.Series.HasNext {
		return c, err
	}
	rec, _, err := s.series.Get(ctx, c.SeriesID())
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return c, err
	}
	return s.load(ctx, rules.IDInSeries(c.SeriesID(), max(rec.Latest, c.Number()+1)))
}

// Current returns the id of the cup that a series' link leads to: the next, the one under way, or else the last.
func (s *Service) Current(ctx context.Context, seriesID string) (string, error) {
	c, err := s.latest(ctx, seriesID)
	if err != nil {
		return "", err
	}
	return c.ID, nil
}

// Season returns a season of a series, or the latest for 0, with up to limit rows of its table.
func (s *Service) Season(ctx context.Context, seriesID string, season, from, limit int) (wire.Season, error) {
	latest, err := s.latest(ctx, seriesID)
	if err != nil {
		return wire.Season{}, err
	}
	seasons := rules.SeasonOf(latest.Number())
	if season == 0 {
		season = seasons
	}
	if season > seasons {
		return wire.Season{}, refusal.New(refusal.NotFound, "This series has no season %d; its latest is season %d.", season, seasons)
	}
	var ids []string
	for n := (season-1)*rules.SeasonLength + 1; n <= min(season*rules.SeasonLength, latest.Number()); n++ {
		ids = append(ids, rules.IDInSeries(latest.SeriesID(), n))
	}
	cups, err := s.loadMany(ctx, ids)
	if err != nil {
		return wire.Season{}, err
	}
	standings := rules.CountSeason(cups)
	rows, next := pageOf(standings, from, limit)
	name, err := s.namer(ctx, cups, wire.Each(rows, func(row rules.SeasonStanding) string { return row.PlayerID }))
	if err != nil {
		return wire.Season{}, err
	}
	slices.Reverse(cups)
	now := s.store.Now()
	return wire.Season{
		Series: wire.SeasonSeries{
			ID:          latest.SeriesID(),
			Title:       titleOf(latest.Cup),
			Repeat:      wire.OrNull(string(latest.Settings.Repeat)),
			TimeZone:    wire.OrNull(latest.Settings.TimeZone),
			CurrentID:   latest.ID,
			Season:      season,
			SeasonCount: seasons,
		},
		Cups: wire.Each(cups, func(c rules.Cup) wire.SeasonCup {
			return wire.SeasonCup{
				ID:           c.ID,
				Number:       c.Number(),
				State:        string(c.State(now)),
				StartsAt:     instant(c.Settings.StartsAt),
				EntrantCount: len(c.Entries),
				Winners:      wire.Each(winnersOf(&c), name),
			}
		}),
		Standings: wire.Each(rows, func(row rules.SeasonStanding) wire.SeasonStanding {
			return wire.SeasonStanding{Score: newScore(name(row.PlayerID), row.Place, row.Total), CupCount: row.Cups, CupsWon: row.Wins}
		}),
		Size:       len(standings),
		NextCursor: next,
	}, nil
}
