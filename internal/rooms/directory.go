package rooms

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/impatience-race/impatience/internal/lobby"
	"github.com/impatience-race/impatience/internal/store"
)

const (
	// directory names the ranking of public rooms and the topic of its changes.
	// The ranking only says where to look; a room's own record decides.
	directory = "rooms"
	// directoryDepth bounds the rooms read for one listing. The ranking puts
	// those that can be joined first.
	directoryDepth = 500
)

// Relist puts a room in the directory, or takes it out, to match its state.
func (s *Service) Relist(ctx context.Context, room *lobby.Room) error {
	now := s.store.Now()
	if !listed(room, now) {
		return s.store.RemoveRank(ctx, directory, room.Code, 0)
	}
	entry := store.Ranked{Member: room.Code, Score: appeal(room, now), Tie: room.CreatedAt.UnixMilli()}
	return s.store.SetRank(ctx, directory, entry, 0)
}

func listed(room *lobby.Room, now time.Time) bool { return room.Settings.Public && room.Occupied(now) }

// joinable reports whether a newcomer could sit down and be in the next race to start.
func joinable(room *lobby.Room, now time.Time) bool {
	phase := room.Phase(now)
	return room.Open(now) && (phase == lobby.Lobby || phase == lobby.Results)
}

// appeal orders rooms, lowest first: those that can be joined, then the fullest.
func appeal(room *lobby.Room, now time.Time) int64 {
	const joinableBonus = 1000
	score := -int64(room.Contenders(now))
	if joinable(room, now) {
		score -= joinableBonus
	}
	return score
}

// List returns the public rooms that have someone in them, most appealing first.
func (s *Service) List(ctx context.Context) ([]*lobby.Room, error) {
	entries, _, err := s.store.Range(ctx, directory, 0, directoryDepth)
	if err != nil {
		return nil, err
	}
	codes := make([]string, len(entries))
	for i, e := range entries {
		codes[i] = e.Member
	}
	list, err := s.GetMany(ctx, codes)
	if err != nil {
		return nil, err
	}

	now := s.store.Now()
	list = slices.DeleteFunc(list, func(room *lobby.Room) bool { return !listed(room, now) })
	kept := 0
	for _, code := range codes {
		if kept < len(list) && list[kept].Code == code {
			kept++
		} else if err := s.store.RemoveRank(ctx, directory, code, 0); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(list, func(a, b *lobby.Room) int {
		return cmp.Or(cmp.Compare(appeal(a, now), appeal(b, now)), a.CreatedAt.Compare(b.CreatedAt))
	})
	return list, nil
}

// SubscribeList calls changed, which must not block, when a public room changes.
// Rooms also leave the list with no notice, by the passing of time.
func (s *Service) SubscribeList(changed func()) (cancel func()) {
	return s.store.Subscribe(directory, func([]byte) { changed() })
}
