package redisstore

import (
	"context"
	"encoding/binary"
	"errors"

	"golang.org/x/sync/errgroup"

	"github.com/impatience-race/impatience/internal/store"
)

const (
	loadsInFlight = 128
	// entriesAtOnce keeps a call short, and within what Lua's unpack takes.
	entriesAtOnce = 1000
)

// Load implements [store.Portable].
func (s *Store) Load(ctx context.Context, items []store.Item) error {
	// Items go in at once, but for repeats of one, which keep their order.
	type identity struct{ name, member string }
	repeats := map[identity][]store.Item{}
	for _, item := range items {
		id := identity{name: item.Name}
		if item.Member != nil {
			id.member = item.Member.Member
		}
		repeats[id] = append(repeats[id], item)
	}
	g, ctx := errgroup.WithContext(ctx)
	g.SetLimit(loadsInFlight)
	for _, same := range repeats {
		g.Go(func() error {
			for _, item := range same {
				if err := s.load(ctx, item); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return g.Wait()
}

func (s *Store) load(ctx context.Context, item store.Item) error {
	expiry := expiryArg(item.Expires)
	switch {
	case item.Record != nil:
		keys := []string{recordKey(item.Name)}
		return s.run(ctx, recordLoadScript, keys, int64(item.Record.Version), string(item.Record.Value), expiry).Err()
	case item.Log != nil:
		return s.loadLog(ctx, item.Name, *item.Log, expiry)
	}
	var err error
	if m := item.Member; m.Removed {
		err = s.RemoveRank(ctx, item.Name, m.Member, m.Version)
	} else {
		err = s.SetRank(ctx, item.Name, m.Ranked, m.Version)
	}
	if err != nil || item.Expires.IsZero() {
		return err
	}
	// The members come first, since a ranking of removed ones has no order.
	keys := rankingKeys(item.Name)
	if err := s.run(ctx, expireScript, []string{keys[1], keys[0]}, expiry).Err(); !errors.Is(err, store.ErrNotFound) {
		return err
	}
	return nil
}

func (s *Store) loadLog(ctx context.Context, id string, page store.Page, expiry any) error {
	laneEnds := map[string]store.Entry{}
	for offset := 0; ; offset += entriesAtOnce {
		end := min(offset+entriesAtOnce, len(page.Entries))
		args := []any{expiry, offset, end - offset}
		for _, e := range page.Entries[offset:end] {
			args = append(args, encodeEntry(e, laneEnds[e.Lane].Offset))
			laneEnds[e.Lane] = e
		}
		last := end == len(page.Entries)
		if last {
			args = append(args, headFields(page, laneEnds)...)
		}
		if err := s.run(ctx, logLoadScript, logKeys(id), args...).Err(); err != nil || last {
			return err
		}
	}
}

// headFields returns a log's head as log_append.lua would have left it.
func headFields(page store.Page, laneEnds map[string]store.Entry) []any {
	var at int64
	if n := len(page.Entries); n > 0 {
		at = page.Entries[n-1].At.UnixMilli()
	}
	fields := []any{
		"closes", page.ClosesAt.UnixMilli(), "at", at,
		"length", page.Length, "sum", binary.BigEndian.AppendUint64(nil, page.Sum),
	}
	if page.Closed {
		fields = append(fields, "closed", 1)
	}
	for lane, e := range laneEnds {
		seq := binary.BigEndian.AppendUint32(nil, uint32(e.Seq))
		fields = append(fields, "lane:"+lane, binary.BigEndian.AppendUint32(seq, uint32(e.Offset)))
	}
	return fields
}
