package lobby

import (
	"context"

	"github.com/impatience-race/impatience/internal/protocol/wire"
)

// maxSeekersListed bounds the list in an Activity. The count beside it is of everyone.
const maxSeekersListed = 20

// Roster tells who is online, on any node.
type Roster interface {
	Count() int
	Has(playerID string) bool
	OnChange(func()) (cancel func())
}

// Activity returns how many people are online, and who is waiting where quick match would find them.
// It may be a second old.
func (s *Service) Activity(ctx context.Context) (wire.Activity, error) {
	list, err := s.rooms.LiveList(ctx)
	if err != nil {
		return wire.Activity{}, err
	}
	now := s.store.Now()
	activity := wire.Activity{Seekers: []wire.Seeker{}}
	counted := map[string]bool{}
	for _, room := range list {
		if !room.OpenToQuickMatch(now) || !room.HasFreeSeat(now) {
			continue
		}
		for _, id := range room.Seekers(now) {
			if !counted[id] && len(activity.Seekers) < maxSeekersListed {
				activity.Seekers = append(activity.Seekers, wire.Seeker{PlayerID: id, Game: room.Settings.Game, RoomCode: room.Code})
			}
			counted[id] = true
		}
	}
	activity.Waiting = len(counted)
	activity.Online = max(s.online.Count(), activity.Waiting) // the roster may hear of an arrival later
	return activity, nil
}

// OpenRooms returns how many rooms have someone connected to this node.
func (s *Service) OpenRooms() int { return s.hubs.Len() }

// OnActivityChange calls changed, which must not block, when Activity may have changed.
func (s *Service) OnActivityChange(changed func()) (cancel func()) {
	stopRooms, stopRoster := s.rooms.SubscribeList(changed), s.online.OnChange(changed)
	return func() {
		stopRooms()
		stopRoster()
	}
}

func (s *Service) aloneOnSite(playerID string) bool {
	count := s.online.Count()
	return count == 0 || count == 1 && s.online.Has(playerID)
}
