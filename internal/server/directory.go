package server

import (
	"context"
	"net/http"
	"net/url"
	"slices"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/lobby"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/server/livetopic"
)

// roomQuery is a request for public rooms. A zero field lets any room through.
type roomQuery struct {
	page
	game           string
	difficulty     solver.Difficulty
	phase          lobby.Phase
	byRated, rated bool
	open           bool
}

func parseRoomQuery(values url.Values) (q roomQuery, err error) {
	if q.page, err = parsePage(values); err != nil {
		return q, err
	}
	if q.game = values.Get("game"); q.game != "" {
		if _, err := engine.GameByID(q.game); err != nil {
			return q, refusal.New(refusal.BadRequest, "%v", err)
		}
	}
	if text := values.Get("difficulty"); text != "" {
		if q.difficulty, err = solver.ParseDifficulty(text); err != nil {
			return q, refusal.New(refusal.BadRequest, "%v", err)
		}
	}
	q.phase = lobby.Phase(values.Get("phase"))
	if !slices.Contains([]lobby.Phase{"", lobby.Lobby, lobby.Countdown, lobby.Racing, lobby.Results}, q.phase) {
		return q, refusal.New(refusal.BadRequest, "A phase is lobby, countdown, racing or results.")
	}
	if q.rated, q.byRated, err = parseSwitch(values, "rated"); err != nil {
		return q, err
	}
	q.open, _, err = parseSwitch(values, "open")
	return q, err
}

// findRooms returns the page of rooms that q asks for.
func (s *Server) findRooms(ctx context.Context, q roomQuery) (wire.Directory, error) {
	list, err := s.rooms.List(ctx)
	if err != nil {
		return wire.Directory{}, err
	}
	now := s.store.Now()
	list = slices.DeleteFunc(list, func(room *lobby.Room) bool {
		return q.game != "" && room.Settings.Game != q.game ||
			q.difficulty != "" && room.Settings.Difficulty != q.difficulty ||
			q.phase != "" && room.Phase(now) != q.phase ||
			q.byRated && room.Settings.Rated != q.rated ||
			q.open && !room.Open(now)
	})
	found := list[min(q.from, len(list)):min(q.from+q.limit, len(list))]
	return wire.Directory{Rooms: wire.NewRooms(found, now), NextCursor: q.next(len(list))}, nil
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
func (s *Server) roomsSource(topic string, values url.Values) (livetopic.Source, error) {
	q, err := parseRoomQuery(values)
	return livetopic.Source{
		Subscribe: s.rooms.SubscribeList,
		Read: func(ctx context.Context) ([]byte, error) {
			found, err := s.findRooms(ctx, q)
			return wire.RoomsMessage(topic, found), err
		},
	}, err
}
