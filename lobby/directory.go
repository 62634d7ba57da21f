package lobby

import (
	"context"
	"slices"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
	"github.com/impatience-race/impatience/lobby/internal/view"
)

// Filter picks among the public rooms. A zero field lets any room through.
type Filter struct {
	Game       string
	Difficulty solver.Difficulty
	Phase      string
	Rated      *bool
	FreeSeat   bool
	// Live is for a caller of OnListChange, who needs the list only as of the last change.
	Live bool
}

// Check refuses a filter whose game or phase does not exist.
func (f Filter) Check() error {
	if _, err := engine.GameByID(f.Game); f.Game != "" && err != nil {
		return refusal.New(refusal.BadRequest, "%v", err)
	}
	switch rooms.Phase(f.Phase) {
	case "", rooms.Lobby, rooms.Countdown, rooms.Racing, rooms.Results:
		return nil
	default:
		return refusal.New(refusal.BadRequest, "A phase is lobby, countdown, racing or results.")
	}
}

func (f Filter) matches(room *rooms.Room, now time.Time) bool {
	return (f.Game == "" || room.Settings.Game == f.Game) &&
		(f.Difficulty == "" || room.Settings.Difficulty == f.Difficulty) &&
		(f.Phase == "" || room.Phase(now) == rooms.Phase(f.Phase)) &&
		(f.Rated == nil || room.Settings.Rated == *f.Rated) &&
		(!f.FreeSeat || room.HasFreeSeat(now))
}

// maxPageMembers ends a page of large rooms early, so that it fits a socket's send queue.
const maxPageMembers = 1000

// List returns up to limit of the public rooms that match, and how many match in all.
func (s *Service) List(ctx context.Context, f Filter, from, limit int) (page []wire.Room, total int, err error) {
	read := s.rooms.List
	if f.Live || from > 0 { // a later page can come from the reading that gave the first
		read = s.rooms.LiveList
	}
	list, err := read(ctx)
	if err != nil {
		return nil, 0, err
	}
	now := s.store.Now()
	list = slices.DeleteFunc(list, func(room *rooms.Room) bool { return !f.matches(room, now) })
	shown := cutPage(list[min(from, len(list)):], limit)
	if err := s.applyTakedowns(ctx, shown); err != nil {
		return nil, 0, err
	}
	return view.Rooms(shown, now), len(list), nil
}

func cutPage(list []*rooms.Room, limit int) []*rooms.Room {
	members := 0
	for i, room := range list {
		members += len(room.Members)
		if i == limit || members > maxPageMembers {
			return list[:i]
		}
	}
	return list
}

// OnListChange calls changed, which must not block, when a public room changes.
// Rooms also leave the list with no notice, by the passing of time.
func (s *Service) OnListChange(changed func()) (cancel func()) { return s.rooms.SubscribeList(changed) }
