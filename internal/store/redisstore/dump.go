package redisstore

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"

	"github.com/impatience-race/impatience/internal/store"
)

// readAhead is how many records, logs or rankings a dump reads at once. Of a log or a ranking
// it reads only a page ahead, so it holds no more than one long log in memory.
const readAhead = 32

var (
	errMoved = errors.New("the keys moved while they were being read, by a restart, a failover or resharding: try again")
	// errFound ends a scan that only asks whether there is anything.
	errFound = errors.New("found an item")
)

// Empty implements [store.Portable].
func (s *Store) Empty(ctx context.Context, parts []store.Part) (bool, error) {
	for _, part := range parts {
		err := s.scan(ctx, part, func(names []string) error {
			if len(names) > 0 {
				return errFound
			}
			return nil
		})
		if errors.Is(err, errFound) {
			return false, nil
		}
		if err != nil {
			return false, err
		}
	}
	return true, nil
}

// Dump implements [store.Dumper].
func (s *Store) Dump(ctx context.Context, parts []store.Part, emit func(int, store.Item) error) error {
	before, err := s.Placement(ctx)
	if err != nil {
		return err
	}
	for i, part := range parts {
		err := s.scan(ctx, part, func(names []string) error {
			for some := range slices.Chunk(names, readAhead) {
				if err := s.dumpNames(ctx, part.Kind, some, func(item store.Item) error { return emit(i, item) }); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	after, err := s.Placement(ctx)
	if err == nil && after != before {
		return errMoved
	}
	return err
}

// chunk is one reading of a record, log or ranking. A ranking or a long log takes several.
type chunk struct {
	items []store.Item
	next  func() (chunk, error) // nil after the last
}

func (s *Store) dumpNames(ctx context.Context, kind store.Kind, names []string, emit func(store.Item) error) error {
	chunks := make([]chunk, len(names))
	var g errgroup.Group
	for i, name := range names {
		g.Go(func() (err error) {
			switch kind {
			case store.RecordKind:
				chunks[i], err = s.dumpRecord(ctx, name)
			case store.LogKind:
				chunks[i], err = s.dumpLog(ctx, name)
			default:
				chunks[i], err = s.dumpMembers(ctx, name, "0")
			}
			return readError(kind, name, err)
		})
	}
	if err := g.Wait(); err != nil {
		return err
	}
	for _, p := range chunks {
		if err := p.drain(emit); err != nil {
			return err
		}
	}
	return nil
}

// readError names what could not be read. It is nil for an item that has gone since the scan.
func readError(kind store.Kind, name string, err error) error {
	if err == nil || errors.Is(err, store.ErrNotFound) {
		return nil
	}
	return fmt.Errorf("%s %q: %w", kind, name, err)
}

// drain emits the items of p and of the chunks after it.
func (p chunk) drain(emit func(store.Item) error) (err error) {
	for {
		for _, item := range p.items {
			if err := emit(item); err != nil {
				return err
			}
		}
		if p.next == nil {
			return nil
		}
		if p, err = p.next(); err != nil {
			return err
		}
	}
}

func (s *Store) dumpRecord(ctx context.Context, name string) (chunk, error) {
	reply, err := s.run(ctx, recordDumpScript, []string{recordKey(name)}).StringSlice()
	if err != nil {
		return chunk{}, err
	}
	expires, expiryErr := parseExpiry(reply[0])
	version, err := strconv.ParseInt(reply[1], 10, 64)
	record := store.Record{Value: []byte(reply[2]), Version: store.Version(version)}
	return chunk{items: []store.Item{{Name: name, Expires: expires, Record: &record}}}, errors.Join(expiryErr, err)
}

func (s *Store) dumpLog(ctx context.Context, id string) (chunk, error) {
	page, err := s.ReadLog(ctx, id, 0)
	if err != nil {
		return chunk{}, err
	}
	if page.Length <= store.MaxPage {
		return s.logChunk(ctx, id, page)
	}
	return chunk{next: func() (chunk, error) {
		whole, err := s.dumpLongLog(ctx, id)
		return whole, readError(store.LogKind, id, err)
	}}, nil
}

func (s *Store) dumpLongLog(ctx context.Context, id string) (chunk, error) {
	page, err := store.ReadWholeLog(ctx, s, id)
	if err != nil {
		return chunk{}, err
	}
	return s.logChunk(ctx, id, page)
}

// logChunk adds its expiry to a whole log.
func (s *Store) logChunk(ctx context.Context, id string, page store.Page) (chunk, error) {
	if len(page.Entries) != page.Length {
		return chunk{}, errDamagedLog
	}
	head := logKeys(id)[0]
	reply := redis.NewIntCmd(ctx, "pexpiretime", head)
	if err := s.pipeline.do(ctx, command{head, reply}); err != nil {
		return chunk{}, err
	}
	const missing = -2
	if reply.Val() == missing {
		return chunk{}, store.ErrNotFound
	}
	return chunk{items: []store.Item{{Name: id, Expires: expiryTime(reply.Val()), Log: &page}}}, reply.Err()
}

func (s *Store) dumpMembers(ctx context.Context, ranking, cursor string) (chunk, error) {
	reply, err := s.run(ctx, rankDumpScript, rankingKeys(ranking)[1:], cursor, scanCount).StringSlice()
	if err != nil {
		return chunk{}, err
	}
	expires, err := parseExpiry(reply[0])
	if err != nil {
		return chunk{}, err
	}
	var p chunk
	for found := range slices.Chunk(reply[2:], 2) {
		member, err := decodeMember(found[0], found[1])
		if err != nil {
			return chunk{}, err
		}
		p.items = append(p.items, store.Item{Name: ranking, Expires: expires, Member: &member})
	}
	if cursor := reply[1]; cursor != "0" {
		p.next = func() (chunk, error) { return s.dumpMembers(ctx, ranking, cursor) }
	}
	return p, nil
}

// decodeMember is decodeRow for a row that may be a removed member's.
func decodeMember(name, row string) (store.Member, error) {
	version, err := strconv.ParseInt(row[:min(digits, len(row))], 10, 64)
	if err != nil {
		return store.Member{}, errDamagedRanking
	}
	if len(row) == digits {
		return store.Member{Ranked: store.Ranked{Member: name}, Version: store.Version(version), Removed: true}, nil
	}
	placed, err := decodeRow(name, row, 0)
	return store.Member{Ranked: placed.Ranked, Version: store.Version(version)}, err
}

func parseExpiry(text string) (time.Time, error) {
	ms, err := strconv.ParseInt(text, 10, 64)
	return expiryTime(ms), err
}

// expiryTime reads a reply of PEXPIRETIME.
func expiryTime(ms int64) time.Time {
	if ms < 0 {
		return time.Time{}
	}
	return time.UnixMilli(ms)
}
