package boltstore

import (
	"bytes"
	"context"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/impatience-race/impatience/internal/store"
)

const memberPrefix = 'm'

func memberKey(member string) []byte { return append([]byte{memberPrefix}, member...) }

type rankingHead struct {
	Expires int64
	Rows    int64 // members, the removed ones that are remembered included
	Size    int64
}

// count adds n members like m to the totals.
func (h *rankingHead) count(m memberHead, n int64) {
	if m.hasRow() {
		h.Rows += n
	}
	if m.Ranked {
		h.Size += n
	}
}

// memberHead begins a member's row, and its data follows.
type memberHead struct {
	Version    store.Version
	Ranked     bool // false once removed
	Score, Tie int64
}

// hasRow reports whether there is anything about the member to remember.
func (m memberHead) hasRow() bool { return m.Ranked || m.Version > 0 }

func (m memberHead) position(member string) position { return position{m.Score, m.Tie, member} }

// ranking is a ranking within a transaction. One that does not exist has no bucket.
type ranking struct {
	rankingHead
	name   string
	bucket *bolt.Bucket
}

// ranking opens a ranking, treating an expired one as never written. A writing
// transaction drops that one there and then, to make way for its successor.
func (tx *txn) ranking(name string) (ranking, error) {
	none := ranking{rankingHead{Expires: never}, name, nil}
	b := tx.rankings.Bucket([]byte(name))
	if b == nil {
		return none, nil
	}
	head, _, err := unpack[rankingHead](b.Get(headKey))
	switch {
	case err != nil:
		return none, err
	case head.Expires > tx.now:
		return ranking{head, name, b}, nil
	case b.Writable():
		return none, tx.drop(rankingKind, name, head.Expires)
	default:
		return none, nil
	}
}

// member reads a member's row, which is the zero memberHead if there is none.
func (r ranking) member(member string) (memberHead, []byte, error) {
	if r.bucket != nil {
		if row := r.bucket.Get(memberKey(member)); row != nil {
			return unpack[memberHead](row)
		}
	}
	return memberHead{}, nil, nil
}

// SetRank implements [store.Rankings].
func (s *Store) SetRank(ctx context.Context, name string, r store.Ranked, v store.Version) error {
	data := bytes.Clone(r.Data)
	return s.write(ctx, func(tx *txn) error {
		return tx.setMember(name, r.Member, memberHead{v, true, r.Score, r.Tie}, data)
	})
}

// RemoveRank implements [store.Rankings].
func (s *Store) RemoveRank(ctx context.Context, name, member string, v store.Version) error {
	return s.write(ctx, func(tx *txn) error {
		return tx.setMember(name, member, memberHead{Version: v}, nil)
	})
}

func (tx *txn) setMember(name, member string, m memberHead, data []byte) error {
	r, err := tx.ranking(name)
	if err != nil {
		return err
	}
	old, _, err := r.member(member)
	if err != nil || m.Version < old.Version || (!old.hasRow() && !m.hasRow()) {
		return err
	}
	r.count(old, -1)
	r.count(m, +1)
	if r.Rows == 0 {
		return tx.drop(rankingKind, name, r.Expires)
	}

	if r.bucket == nil {
		if r.bucket, err = tx.createBucket(tx.rankings, name); err != nil {
			return err
		}
	}
	if m.hasRow() {
		err = tx.put(r.bucket, memberKey(member), pack(m, data))
	} else {
		err = tx.delete(r.bucket, memberKey(member))
	}
	if err != nil {
		return err
	}
	tx.onceSynced(func() {
		ix := tx.store.indexOf(name)
		ix.Delete(old.position(member))
		if m.Ranked {
			ix.Set(m.position(member))
		}
	})
	return tx.put(r.bucket, headKey, pack(r.rankingHead, nil))
}

// ExpireRanking implements [store.Rankings].
func (s *Store) ExpireRanking(ctx context.Context, name string, at time.Time) error {
	return s.write(ctx, func(tx *txn) error {
		r, err := tx.ranking(name)
		if err != nil || r.Size == 0 {
			return err
		}
		return tx.expireRanking(r, expiryOf(at))
	})
}

func (tx *txn) expireRanking(r ranking, expires int64) error {
	if err := tx.reschedule(rankingKind, r.name, r.Expires, expires); err != nil {
		return err
	}
	r.Expires = expires
	return tx.put(r.bucket, headKey, pack(r.rankingHead, nil))
}
