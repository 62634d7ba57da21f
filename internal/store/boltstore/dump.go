package boltstore

import (
	"bytes"
	"context"
	"errors"
	"time"

	"github.com/impatience-race/impatience/internal/store"
)

// errFound ends a dump that only asks whether there is anything.
var errFound = errors.New("found an item")

// Empty implements [store.Portable].
func (s *Store) Empty(ctx context.Context, parts []store.Part) (bool, error) {
	err := s.read(ctx, func(tx *txn) error {
		return tx.dump(ctx, parts, func(int, store.Item) error { return errFound })
	})
	if errors.Is(err, errFound) {
		return false, nil
	}
	return err == nil, err
}

func (tx *txn) dump(ctx context.Context, parts []store.Part, emit func(int, store.Item) error) error {
	for i, part := range parts {
		emitUnlessEnded := func(item store.Item) error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return emit(i, item)
		}
		bucket, dumpOne := tx.records, tx.dumpRecord
		switch part.Kind {
		case store.LogKind:
			bucket, dumpOne = tx.logs, tx.dumpLog
		case store.RankingKind:
			bucket, dumpOne = tx.rankings, tx.dumpRanking
		}
		c, prefix := bucket.Cursor(), []byte(part.Prefix)
		for name, _ := c.Seek(prefix); name != nil && bytes.HasPrefix(name, prefix); name, _ = c.Next() {
			if !part.Has(string(name)) {
				continue
			}
			if err := dumpOne(string(name), emitUnlessEnded); err != nil {
				return err
			}
		}
	}
	return nil
}

func (tx *txn) dumpRecord(key string, emit func(store.Item) error) error {
	head, value, err := tx.record(key)
	if err != nil || head.Version == 0 {
		return err
	}
	record := store.Record{Value: bytes.Clone(value), Version: head.Version}
	return emit(store.Item{Name: key, Expires: expiryTime(head.Expires), Record: &record})
}

func (tx *txn) dumpLog(id string, emit func(store.Item) error) error {
	b, head, err := tx.log(id)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	page, err := tx.page(b, head, 0, int(head.Length))
	if err != nil {
		return err
	}
	return emit(store.Item{Name: id, Expires: expiryTime(head.Expires), Log: &page})
}

func (tx *txn) dumpRanking(name string, emit func(store.Item) error) error {
	r, err := tx.ranking(name)
	if err != nil || r.bucket == nil {
		return err
	}
	return r.bucket.ForEach(func(key, row []byte) error {
		if key[0] != memberPrefix {
			return nil
		}
		m, data, err := unpack[memberHead](row)
		if err != nil {
			return err
		}
		ranked := store.Ranked{Member: string(key[1:]), Score: m.Score, Tie: m.Tie, Data: bytes.Clone(data)}
		member := store.Member{Ranked: ranked, Version: m.Version, Removed: !m.Ranked}
		return emit(store.Item{Name: name, Expires: expiryTime(r.Expires), Member: &member})
	})
}

// expiryTime is the inverse of expiryOf.
func expiryTime(expires int64) time.Time {
	if expires == never {
		return time.Time{}
	}
	return time.UnixMilli(expires)
}
