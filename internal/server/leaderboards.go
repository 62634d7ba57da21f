package server

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/google/uuid"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/server/livetopic"
	"github.com/impatience-race/impatience/internal/stats"
	"github.com/impatience-race/impatience/internal/stats/leaderboard"
)

// boardQuery is a request for part of a board.
type boardQuery struct {
	stats.BoardQuery
	friendsOf string // if set, only this player and their friends
}

func parseBoardQuery(gameID, kind string, values url.Values, who caller) (q boardQuery, err error) {
	if q.Board, err = parseBoard(gameID, kind, values); err != nil {
		return q, err
	}
	p, err := parsePage(values)
	if err != nil {
		return q, err
	}
	q.From, q.Limit = p.from, p.limit
	switch values.Get("period") {
	case "", "all":
	case "week":
		q.ThisWeek = true
	default:
		return q, refusal.New(refusal.BadRequest, `"period" is week or all.`)
	}
	if q.ThisWeek && q.Board.Kind != leaderboard.Fastest && q.Board.Kind != leaderboard.Victories {
		return q, refusal.New(refusal.BadRequest, "Only the fastest and victories boards have a week.")
	}
	for name, id := range map[string]*string{"around": &q.Around, "rivalsOf": &q.RivalsOf, "pin": &q.Pin} {
		*id = values.Get(name)
		if *id != "" && uuid.Validate(*id) != nil {
			return q, refusal.New(refusal.BadRequest, "%q must be a player's id.", name)
		}
	}
	onlyFriends, _, err := parseSwitch(values, "friends")
	if err != nil || !onlyFriends {
		return q, err
	}
	if q.RivalsOf != "" {
		return q, refusal.New(refusal.BadRequest, `Ask for "friends" or "rivalsOf", not both.`)
	}
	me, err := who()
	q.friendsOf = me.ID
	return q, err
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
	if q.friendsOf != "" {
		circle, err := s.Social.Friends.Circle(ctx, q.friendsOf)
		if err != nil {
			return wire.Leaderboard{}, err
		}
		q.Among = append(circle.FriendIDs(), q.friendsOf)
	}
	found, name, err := s.Stats.ReadBoard(ctx, q.BoardQuery)
	if err != nil {
		return wire.Leaderboard{}, err
	}
	return wire.NewLeaderboard(found, name, page{found.From, q.Limit}.next(found.Size)), nil
}

func (s *Server) getLeaderboard(w http.ResponseWriter, r *http.Request) error {
	who := func() (player.Account, error) { return s.requireUnbanned(r) }
	q, err := parseBoardQuery(r.PathValue("game"), r.PathValue("board"), r.URL.Query(), who)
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
func (s *Server) boardSource(gameID, kind string, values url.Values, who caller) (livetopic.Source, error) {
	q, err := parseBoardQuery(gameID, kind, values, who)
	return livetopic.Source{
		Key:       fmt.Sprintf("leaderboards %+v", q),
		Paced:     true,
		Subscribe: func(changed func()) func() { return s.Stats.OnBoardChange(gameID, changed) },
		Read: func(ctx context.Context) ([]byte, error) {
			board, err := s.findEntries(ctx, q)
			return wire.LeaderboardMessage(board), err
		},
	}, err
}
