package server

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"time"

	"github.com/google/uuid"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/deal/daily"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/server/livetopic"
	"github.com/impatience-race/impatience/internal/stats/leaderboard"
)

// boardQuery is a request for part of a board. "This week" and "today" are left
// open, so that a live board rolls over by itself.
type boardQuery struct {
	page
	board                 leaderboard.Board
	thisWeek              bool
	around, rivalsOf, pin string
}

func parseBoardQuery(gameID, kind string, values url.Values) (q boardQuery, err error) {
	if q.board, err = parseBoard(gameID, kind, values); err != nil {
		return q, err
	}
	if q.page, err = parsePage(values); err != nil {
		return q, err
	}
	switch values.Get("period") {
	case "", "all":
	case "week":
		q.thisWeek = true
	default:
		return q, refusal.New(refusal.BadRequest, `"period" is week or all.`)
	}
	if q.thisWeek && q.board.Kind != leaderboard.Fastest && q.board.Kind != leaderboard.Victories {
		return q, refusal.New(refusal.BadRequest, "Only the fastest and victories boards have a week.")
	}
	for name, id := range map[string]*string{"around": &q.around, "rivalsOf": &q.rivalsOf, "pin": &q.pin} {
		if *id = values.Get(name); *id != "" && uuid.Validate(*id) != nil {
			return q, refusal.New(refusal.BadRequest, "%q must be a player's id.", name)
		}
	}
	return q, nil
}

func parseBoard(gameID, kind string, values url.Values) (leaderboard.Board, error) {
	b := leaderboard.Board{Game: gameID, Kind: leaderboard.Kind(kind)}
	if _, err := gameOf(gameID); err != nil {
		return b, err
	}
	switch b.Kind {
	case leaderboard.Rating, leaderboard.Victories:
	case leaderboard.Fastest:
		var err error
		if b.Difficulty, err = solver.ParseDifficulty(cmp.Or(values.Get("difficulty"), string(solver.Medium))); err != nil {
			return b, refusal.New(refusal.BadRequest, "%v", err)
		}
	case leaderboard.Daily:
		b.Subject = values.Get("day")
		if _, err := time.Parse(time.DateOnly, b.Subject); b.Subject != "" && err != nil {
			return b, refusal.New(refusal.BadRequest, `"day" must be a date, such as 2026-12-25.`)
		}
	case leaderboard.Deal:
		deal, err := engine.ParseDeal(values.Get("dealCode"))
		if err != nil {
			return b, refusal.New(refusal.BadRequest, "%v", err)
		}
		if deal.Game().ID() != gameID {
			return b, refusal.New(refusal.BadRequest, "%s is a deal of %s.", deal.Code(), deal.Game().Name())
		}
		b.Subject = deal.Code()
	default:
		return b, refusal.New(refusal.NotFound, "The boards are rating, victories, fastest, daily and deal.")
	}
	return b, nil
}

func (s *Server) findEntries(ctx context.Context, q boardQuery) (wire.Leaderboard, error) {
	board, now := q.board, s.store.Now()
	if q.thisWeek {
		board.Week = leaderboard.WeekOf(now)
	}
	if board.Kind == leaderboard.Daily && board.Subject == "" {
		board.Subject = daily.Day(now)
	}
	query := leaderboard.Query{From: q.from, Limit: q.limit, Around: q.around, Pin: q.pin}
	if q.rivalsOf != "" {
		c, err := s.careers.Get(ctx, q.rivalsOf)
		if err != nil {
			return wire.Leaderboard{}, err
		}
		query.Among = append([]string{q.rivalsOf}, c.Rivals...)
	}
	found, name, err := s.readBoard(ctx, board, query)
	if err != nil {
		return wire.Leaderboard{}, err
	}
	return wire.NewLeaderboard(found, name, page{found.From, q.limit}.next(found.Size)), nil
}

// readBoard returns part of a board and the names of those on it.
func (s *Server) readBoard(ctx context.Context, b leaderboard.Board, q leaderboard.Query) (leaderboard.Page, func(string) string, error) {
	found, err := s.boards.Read(ctx, b, q)
	if err != nil {
		return found, nil, err
	}
	var ids []string
	for _, e := range found.Entries {
		ids = append(ids, e.PlayerID)
	}
	if found.Pinned != nil {
		ids = append(ids, found.Pinned.PlayerID)
	}
	name, err := s.players.Names(ctx, ids)
	return found, name, err
}

func (s *Server) getLeaderboard(w http.ResponseWriter, r *http.Request) error {
	q, err := parseBoardQuery(r.PathValue("game"), r.PathValue("board"), r.URL.Query())
	if err != nil {
		return err
	}
	board, err := s.findEntries(r.Context(), q)
	if err != nil {
		return err
	}
	return respond(w, http.StatusOK, board)
}

// boardSource is the live form of getLeaderboard.
func (s *Server) boardSource(topic, gameID, kind string, values url.Values) (livetopic.Source, error) {
	q, err := parseBoardQuery(gameID, kind, values)
	return livetopic.Source{
		Subscribe: func(changed func()) func() { return s.boards.Subscribe(gameID, changed) },
		Read: func(ctx context.Context) ([]byte, error) {
			board, err := s.findEntries(ctx, q)
			return wire.LeaderboardMessage(topic, board), err
		},
	}, err
}
