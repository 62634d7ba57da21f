package stats

import (
	"context"

	"github.com/impatience-race/impatience/internal/deal/daily"
	"github.com/impatience-race/impatience/internal/stats/leaderboard"
)

// BoardQuery is a request for part of a board. "This week" and "today" are resolved
// at each reading, so that a live board rolls over by itself.
type BoardQuery struct {
	leaderboard.Query
	Board    leaderboard.Board // a daily board with no Subject is today's
	ThisWeek bool
	RivalsOf string // if set, only this player and those whom they have raced
}

// ReadBoard returns part of a board, and the present names of the players on it.
func (s *Service) ReadBoard(ctx context.Context, q BoardQuery) (page leaderboard.Page, name func(playerID string) string, err error) {
	now := s.store.Now()
	if q.ThisWeek {
		q.Board.Week = leaderboard.WeekOf(now)
	}
	if q.Board.Kind == leaderboard.Daily && q.Board.Subject == "" {
		q.Board.Subject = daily.Day(now)
	}
	if q.RivalsOf != "" {
		c, err := s.Get(ctx, q.RivalsOf)
		if err != nil {
			return page, nil, err
		}
		q.Among = append([]string{q.RivalsOf}, c.Rivals...)
	}
	if page, err = s.boards.Read(ctx, q.Board, q.Query); err != nil {
		return page, nil, err
	}
	var ids []string
	for _, e := range page.Entries {
		ids = append(ids, e.PlayerID)
	}
	if page.Pinned != nil {
		ids = append(ids, page.Pinned.PlayerID)
	}
	name, err = s.players.Names(ctx, ids)
	return page, name, err
}

// OnBoardChange calls changed, which must not block, when any of a game's boards changes.
func (s *Service) OnBoardChange(game string, changed func()) (cancel func()) {
	return s.boards.Subscribe(game, changed)
}
