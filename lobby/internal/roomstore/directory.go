package roomstore

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
)

// directoryDepth bounds the rooms read for one listing. The directory puts those
// that can be joined first. It only says where to look: a room's own record decides.
const directoryDepth = 500

// Relist puts a room in the directory, or takes it out, to match its state.
func (s *Store) Relist(ctx context.Context, room *rooms.Room) error {
	now := s.store.Now()
	if !room.Listed(now) {
		return s.store.RemoveRank(ctx, keys.PublicRooms, room.Code, 0)
	}
	entry := store.Ranked{Member: room.Code, Score: room.ListOrder(now), Tie: room.CreatedAt.UnixMilli()}
	return s.store.SetRank(ctx, keys.PublicRooms, entry, 0)
}

// List returns the public rooms that have someone in them, in the directory's order.
// It takes those that have emptied or expired out of the directory.
func (s *Store) List(ctx context.Context) ([]*rooms.Room, error) {
	entries, _, err := s.store.Range(ctx, keys.PublicRooms, 0, directoryDepth)
	if err != nil {
		return nil, fmt.Errorf("read the directory: %w", err)
	}
	codes := make([]string, len(entries))
	for i, e := range entries {
		codes[i] = e.Member
	}
	keep := map[string]bool{}
	// A room that this node cannot read may be one that a newer node lists.
	list, err := s.getMany(ctx, codes, func(unreadable string) { keep[unreadable] = true })
	if err != nil {
		return nil, err
	}

	now := s.store.Now()
	list = slices.DeleteFunc(list, func(room *rooms.Room) bool { return !room.Listed(now) })
	for _, room := range list {
		keep[room.Code] = true
	}
	for _, code := range codes {
		if keep[code] {
			continue
		}
		if err := s.store.RemoveRank(ctx, keys.PublicRooms, code, 0); err != nil {
			return nil, fmt.Errorf("tidy the directory: %w", err)
		}
	}
	slices.SortStableFunc(list, func(a, b *rooms.Room) int {
		return cmp.Or(cmp.Compare(a.ListOrder(now), b.ListOrder(now)), a.CreatedAt.Compare(b.CreatedAt))
	})
	return list, nil
}

// SubscribeList calls changed, which must not block, when a public room changes.
// Rooms also leave the list with no notice, by the passing of time.
func (s *Store) SubscribeList(changed func()) (cancel func()) {
	return s.store.Subscribe(keys.PublicRoomsTopic, func([]byte) { changed() })
}
