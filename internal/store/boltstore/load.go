package boltstore

import (
	"context"
	"errors"

	"github.com/impatience-race/impatience/internal/store"
)

// Load implements [store.Portable], in one commit.
func (s *Store) Load(ctx context.Context, items []store.Item) error {
	if err := s.usable(ctx); err != nil {
		return err
	}
	// The clock alone keeps a log closed and its stamps in order.
	for _, item := range items {
		if log := item.Log; log != nil && log.Closed {
			s.clock.AdvanceTo(log.ClosesAt)
		}
		if log := item.Log; log != nil && len(log.Entries) > 0 {
			s.clock.AdvanceTo(log.Entries[len(log.Entries)-1].At)
		}
	}
	// The write reads items, so it must not outlast this call.
	return s.write(context.WithoutCancel(ctx), func(tx *txn) error {
		var highest store.Version
		for _, item := range items {
			var err error
			switch {
			case item.Record != nil:
				highest = max(highest, item.Record.Version)
				err = tx.loadRecord(item.Name, *item.Record, expiryOf(item.Expires))
			case item.Log != nil:
				err = tx.loadLog(item.Name, *item.Log, expiryOf(item.Expires))
			default:
				highest = max(highest, item.Member.Version)
				err = tx.loadMember(item.Name, *item.Member, expiryOf(item.Expires))
			}
			if err != nil {
				return err
			}
		}
		next, err := tx.nextVersion()
		if err != nil {
			return err
		}
		return tx.put(tx.meta, versionKey, pack(max(next, highest), nil))
	})
}

func (tx *txn) loadRecord(key string, r store.Record, expires int64) error {
	old, _, err := tx.record(key)
	if err != nil {
		return err
	}
	if err := tx.reschedule(recordKind, key, old.Expires, expires); err != nil {
		return err
	}
	return tx.put(tx.records, []byte(key), pack(recordHead{r.Version, expires}, r.Value))
}

func (tx *txn) loadLog(id string, page store.Page, expires int64) error {
	if b, old, err := tx.log(id); b != nil {
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return err
		}
		if err := tx.drop(logKind, id, old.Expires); err != nil {
			return err
		}
	}
	b, err := tx.createBucket(tx.logs, id)
	if err != nil {
		return err
	}
	for _, e := range page.Entries {
		key := entryKey(int64(e.Offset))
		row := packEntry(entryHead{
			Sum: e.Sum, PrevSum: e.PrevSum, Offset: int64(e.Offset), Seq: int64(e.Seq),
			At: e.At.UnixMilli(), ClosesAt: e.ClosesAt.UnixMilli(),
		}, e.Lane, e.Data)
		if err := tx.put(b, key, row); err != nil {
			return err
		}
	}
	// Until it commits, bbolt keeps a new bucket's keys in one sorted slice, so
	// these come after the entries, as they sort.
	for _, e := range page.Entries {
		if err := tx.put(b, laneKey(e.Lane, e.Seq), entryKey(int64(e.Offset))); err != nil {
			return err
		}
	}
	head := logHead{ClosesAt: page.ClosesAt.UnixMilli(), Expires: expires, Length: int64(page.Length), Sum: page.Sum}
	return errors.Join(tx.reschedule(logKind, id, never, expires), tx.put(b, headKey, pack(head, nil)))
}

func (tx *txn) loadMember(name string, m store.Member, expires int64) error {
	if expires <= tx.now {
		return nil
	}
	if err := tx.setMember(name, m.Member, memberHead{m.Version, !m.Removed, m.Score, m.Tie}, m.Data); err != nil || expires == never {
		return err
	}
	r, err := tx.ranking(name)
	if err != nil || r.bucket == nil {
		return err
	}
	return tx.expireRanking(r, expires)
}
