package server

import (
	"context"
	"net/http"
	"net/url"

	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/server/livetopic"
	"github.com/impatience-race/impatience/lobby"
)

// roomQuery is a request for a page of public rooms.
type roomQuery struct {
	page
	filter lobby.Filter
}

func parseRoomQuery(values url.Values) (q roomQuery, err error) {
	if q.page, err = parsePage(values); err != nil {
		return q, err
	}
	q.filter = lobby.Filter{Game: values.Get("game"), Phase: values.Get("phase")}
	if text := values.Get("difficulty"); text != "" {
		if q.filter.Difficulty, err = solver.ParseDifficulty(text); err != nil {
			return q, refusal.New(refusal.BadRequest, "%v", err)
		}
	}
	rated, given, err := parseSwitch(values, "rated")
	if err != nil {
		return q, err
	}
	if given {
		q.filter.Rated = &rated
	}
	if q.filter.FreeSeat, _, err = parseSwitch(values, "open"); err != nil {
		return q, err
	}
	return q, q.filter.Check()
}

func (s *Server) findRooms(ctx context.Context, q roomQuery) (wire.Directory, error) {
	found, total, err := s.Lobby.List(ctx, q.filter, q.from, q.limit)
	return wire.Directory{Rooms: found, NextCursor: page{q.from, len(found)}.next(total)}, err
}

func (s *Server) listRooms(w http.ResponseWriter, r *http.Request) error {
	q, err := parseRoomQuery(r.URL.Query())
	if err != nil {
		return err
	}
	found, err := s.findRooms(r.Context(), q)
	if err != nil {
		return err
	}
	return respond(w, http.StatusOK, found)
}

// roomsSource is the live form of listRooms.
func (s *Server) roomsSource(values url.Values) (livetopic.Source, error) {
	q, err := parseRoomQuery(values)
	q.filter.Live = true
	return livetopic.Source{
		Key:       "rooms " + string(wire.Encode([]any{q.filter, q.from, q.limit})),
		Paced:     true,
		Subscribe: s.Lobby.OnListChange,
		Read: func(ctx context.Context) ([]byte, error) {
			found, err := s.findRooms(ctx, q)
			return wire.RoomsMessage(found), err
		},
	}, err
}
