package cup

import (
	"context"
	"strconv"
	"time"

	"github.com/impatience-race/impatience/internal/cup/rules"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/stats/points"
)

const (
	hiddenTitle = "Hidden cup"
	maxWinners  = 3 // that a cup names
)

// View returns a cup as anyone sees it, with up to limit rows of its table.
func (s *Service) View(ctx context.Context, id string, from, limit int) (wire.CupView, error) {
	view, _, err := s.ViewFor(ctx, id, "", from, limit)
	return view, err
}

// ViewFor is View with a viewer's own part in the cup, which is nil if viewerID is empty.
func (s *Service) ViewFor(ctx context.Context, id, viewerID string, from, limit int) (wire.CupView, *wire.CupPart, error) {
	c, err := s.current(ctx, id)
	if err != nil {
		return wire.CupView{}, nil, err
	}
	table, err := s.count(ctx, c)
	if err != nil {
		return wire.CupView{}, nil, err
	}
	rows, next := pageOf(table.Standings, from, limit)
	ids := wire.Each(rows, func(row rules.Standing) string { return row.PlayerID })
	if viewerID != "" {
		ids = append(ids, viewerID)
	}
	name, err := s.namer(ctx, []rules.Cup{*c.Cup}, ids)
	if err != nil {
		return wire.CupView{}, nil, err
	}
	view := wire.CupView{
		Cup:        newCup(c.Cup, name, s.store.Now()),
		Standings:  wire.Each(rows, func(row rules.Standing) wire.CupStanding { return newStanding(c.Cup, row, name) }),
		Size:       len(table.Standings),
		NextCursor: next,
	}
	view.Teams = wire.Each(table.Teams, func(t rules.TeamStanding) wire.TeamStanding {
		return wire.TeamStanding{Team: t.Team, Name: view.Cup.Teams[t.Team], Place: t.Place, Points: t.Points, MemberCount: t.Members, Rounds: t.Rounds}
	})
	if viewerID == "" {
		return view, nil, nil
	}
	return view, newPart(c.Cup, table.Row(viewerID), viewerID, name), nil
}

// Get returns a cup without its table.
func (s *Service) Get(ctx context.Context, id string) (wire.Cup, error) {
	c, err := s.current(ctx, id)
	return s.show(ctx, c, err)
}

// show converts the answer of a call that returns a cup.
func (s *Service) show(ctx context.Context, c stored, err error) (wire.Cup, error) {
	if err != nil {
		return wire.Cup{}, err
	}
	name, err := s.namer(ctx, []rules.Cup{*c.Cup}, nil)
	return newCup(c.Cup, name, s.store.Now()), err
}

// pageOf returns part of a list, and the cursor of the next part or nil.
func pageOf[T any](all []T, from, limit int) (page []T, next *string) {
	page = all[min(from, len(all)):]
	if len(page) <= limit {
		return page, nil
	}
	return page[:limit], new(strconv.Itoa(from + limit))
}

// names gives a player under their present name.
type names func(playerID string) player.Player

// namer looks up the organisers, winners and duellists of cups, and others.
func (s *Service) namer(ctx context.Context, cups []rules.Cup, others []string) (names, error) {
	ids := others
	for _, c := range cups {
		ids = append(append(ids, winnersOf(&c)...), duellistsOf(&c)...)
		if c.OrganiserID != "" {
			ids = append(ids, c.OrganiserID)
		}
	}
	nameOf, err := s.config.Players.Names(ctx, ids)
	return func(id string) player.Player { return player.Player{ID: id, Name: nameOf(id)} }, err
}

func winnersOf(c *rules.Cup) []string {
	ids := c.Winners()
	return ids[:min(len(ids), maxWinners)]
}

func duellistsOf(c *rules.Cup) []string {
	if !c.Duel {
		return nil
	}
	return wire.Each(c.Entries, func(e rules.Entry) string { return e.PlayerID })
}

func titleOf(c *rules.Cup) string {
	if c.Withheld() {
		return hiddenTitle
	}
	return c.Settings.Title
}

func instant(t time.Time) *int64 {
	if t.IsZero() {
		return nil
	}
	return new(t.UnixMilli())
}

func newCup(c *rules.Cup, name names, now time.Time) wire.Cup {
	s := c.Settings
	cup := wire.Cup{
		ID:            c.ID,
		Title:         titleOf(c),
		Description:   wire.OrNull(s.Description),
		Pace:          string(s.Pace),
		Format:        string(s.Format),
		State:         string(c.State(now)),
		Public:        s.Public,
		Duel:          c.Duel,
		Duellists:     wire.Each(duellistsOf(c), name),
		Hidden:        c.Hidden,
		RoomCode:      wire.OrNull(c.RoomCode),
		CreatedAt:     c.CreatedAt.UnixMilli(),
		StartsAt:      instant(s.StartsAt),
		EndsAt:        instant(s.EndsAt),
		EndedAt:       instant(c.EndedAt),
		BreakS:        wire.Seconds(s.Break),
		HostStarts:    s.HostStarts,
		Rated:         s.Rated,
		Seats:         s.Seats,
		TimeLimitS:    wire.Seconds(s.TimeLimit),
		FinishWindowS: wire.OrNull(wire.Seconds(min(s.FinishWindow, s.TimeLimit))),
		EntriesOpen:   c.CheckOpen(now) == nil,
		EntriesClosed: c.Closed,
		EntrantCount:  len(c.Entries),
		Rounds:        newRounds(c, now),
		Teams:         append([]string{}, s.Teams...),
		BalanceTeams:  s.BalanceTeams,
		Repeat:        wire.OrNull(string(s.Repeat)),
		TimeZone:      wire.OrNull(s.TimeZone),
		Series:        newSeries(c),
		Winners:       wire.Each(winnersOf(c), name),
	}
	if c.OrganiserID != "" {
		cup.Organiser = new(name(c.OrganiserID))
	}
	if n, due := c.Upcoming(); n > 0 && c.RoundState(n, now) == rules.Scheduled {
		cup.NextRound, cup.NextRoundAt = &n, instant(due)
	}
	if c.Withheld() {
		cup.Description = nil
		for i := range cup.Teams {
			cup.Teams[i] = plainTeamName(i)
		}
	}
	return cup
}

func newRounds(c *rules.Cup, now time.Time) []wire.CupRound {
	rounds := make([]wire.CupRound, len(c.Rounds))
	for i, r := range c.Rounds {
		rounds[i] = wire.CupRound{
			Number:     i + 1,
			Game:       c.Settings.Rounds[i].Game,
			Difficulty: c.Settings.Rounds[i].Difficulty,
			State:      string(c.RoundState(i+1, now)),
			Void:       r.Void,
			RaceID:     wire.OrNull(r.RaceID),
		}
		for j := range c.Entries {
			if c.Entries[j].Done.Has(i + 1) {
				rounds[i].RacerCount++
			}
		}
	}
	return rounds
}

func newSeries(c *rules.Cup) *wire.CupSeries {
	if !c.InSeries() {
		return nil
	}
	series := &wire.CupSeries{ID: c.SeriesID(), Number: c.Number(), Season: rules.SeasonOf(c.Number()), URL: "/series/" + c.SeriesID()}
	if series.Number > 1 {
		series.PreviousID = new(rules.IDInSeries(series.ID, series.Number-1))
	}
	if c.Series.HasNext {
		series.NextID = new(c.NextID())
	}
	return series
}

func newScore(p player.Player, place int, t points.Total) wire.Score {
	return wire.Score{Player: p, Place: place, Points: t.Points, Clears: t.Clears, TimeMs: t.Time.Milliseconds()}
}

func newStanding(c *rules.Cup, row rules.Standing, name names) wire.CupStanding {
	standing := wire.CupStanding{
		Score:        newScore(name(row.PlayerID), row.Place, row.Total),
		OutAfter:     wire.OrNull(row.OutAfter),
		Disqualified: row.Disqualified,
		Rounds:       newCells(row.Cells),
	}
	if len(c.Settings.Teams) > 0 {
		standing.Team = new(row.Team)
	}
	return standing
}

// newCells allocates a row's cells together, which matters in the largest table.
func newCells(cells []rules.Cell) []*wire.CupCell {
	shown, values, times := make([]*wire.CupCell, len(cells)), make([]wire.CupCell, len(cells)), make([]int64, len(cells))
	for i, cell := range cells {
		if cell.Place == 0 {
			continue
		}
		values[i] = wire.CupCell{RaceID: cell.Run.RaceID, Place: cell.Place, Points: cell.Points, BestLeft: cell.Run.BestLeft}
		if cell.Run.Cleared {
			times[i] = cell.Run.Time.Milliseconds()
			values[i].TimeMs = &times[i]
		}
		shown[i] = &values[i]
	}
	return shown
}

// newPart returns a viewer's part in a cup. row is nil unless they have entered.
func newPart(c *rules.Cup, row *rules.Standing, viewerID string, name names) *wire.CupPart {
	part := &wire.CupPart{Organiser: c.OrganiserID == viewerID, Entered: row != nil, Attempts: []*wire.CupAttempt{}}
	if row != nil {
		part.Standing = new(newStanding(c, *row, name))
	}
	if c.Settings.Pace == rules.Live {
		return part
	}
	part.Attempts = make([]*wire.CupAttempt, len(c.Rounds))
	if row == nil {
		return part
	}
	for _, a := range c.Entry(viewerID).Attempts {
		part.Attempts[a.Round-1] = &wire.CupAttempt{RoomCode: a.RoomCode, RaceID: a.RaceID}
	}
	for i, cell := range row.Cells {
		if cell.Run != nil {
			part.Attempts[i] = &wire.CupAttempt{RoomCode: cell.Run.RoomCode, RaceID: cell.Run.RaceID, Finished: true}
		}
	}
	return part
}
