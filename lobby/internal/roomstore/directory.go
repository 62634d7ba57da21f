package roomstore

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
)

const (
	// maxListed bounds one reading of the directory, which puts rooms that can be
	// joined first. It only says where to look: a room's own record decides.
	maxListed = 10_000
	// liveListAge is how old a reading may be for a live list, if no notice has come since.
	liveListAge = time.Second
	// restPerThousand rooms separates two readings, so that a long directory takes only a share of the node.
	restPerThousand = 50 * time.Millisecond
)

// listing is the latest reading of the directory, which callers share. Requests and
// notices are numbered, and a reading serves all that came before it began.
type listing struct {
	events     atomic.Int64
	lastNotice atomic.Int64

	lock   chan struct{} // held through a reading; guards the rest
	rooms  []*rooms.Room
	covers int64
	readAt time.Time
}

// List returns the public rooms that have someone in them, in the directory's order,
// as of this call or later. The rooms are shared, and must not be changed.
func (s *Store) List(ctx context.Context) ([]*rooms.Room, error) {
	return s.listSince(ctx, s.listing.events.Add(1))
}

// LiveList is List for a subscriber, as of the last notice.
func (s *Store) LiveList(ctx context.Context) ([]*rooms.Room, error) {
	return s.listSince(ctx, s.listing.lastNotice.Load())
}

// SubscribeList calls changed, which must not block, when a public room changes.
// Rooms also leave the list with no notice, by the passing of time.
func (s *Store) SubscribeList(changed func()) (cancel func()) {
	return s.store.Subscribe(keys.PublicRoomsTopic, func([]byte) {
		s.listing.lastNotice.Store(s.listing.events.Add(1))
		changed()
	})
}

func (s *Store) listSince(ctx context.Context, event int64) ([]*rooms.Room, error) {
	l := &s.listing
	select {
	case l.lock <- struct{}{}:
		defer func() { <-l.lock }()
	case <-ctx.Done():
		return nil, fmt.Errorf("wait for the directory: %w", ctx.Err())
	}
	if l.covers < event || time.Since(l.readAt) >= liveListAge {
		time.Sleep(time.Duration(len(l.rooms)/1000)*restPerThousand - time.Since(l.readAt))
		covers := l.events.Load()
		list, err := s.readDirectory(ctx)
		if err != nil {
			return nil, err
		}
		l.rooms, l.covers, l.readAt = list, covers, time.Now()
	}
	return slices.Clone(l.rooms), nil
}

// Relist puts a room in the directory, or takes it out, to match its state.
func (s *Store) Relist(ctx context.Context, room *rooms.Room) error {
	now := s.store.Now()
	if !room.Listed(now) {
		return s.store.RemoveRank(ctx, keys.PublicRooms, room.Code, 0)
	}
	entry := store.Ranked{Member: room.Code, Score: room.ListOrder(now), Tie: room.CreatedAt.UnixMilli()}
	return s.store.SetRank(ctx, keys.PublicRooms, entry, 0)
}

// readDirectory reads every listed room, and takes those that have emptied or expired out of the directory.
func (s *Store) readDirectory(ctx context.Context) ([]*rooms.Room, error) {
	entries, _, err := s.store.Range(ctx, keys.PublicRooms, 0, maxListed)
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
