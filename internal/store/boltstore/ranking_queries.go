package boltstore

import (
	"bytes"
	"context"
	"math"
	"slices"

	"github.com/impatience-race/impatience/internal/store"
)

// Range implements [store.Rankings].
func (s *Store) Range(ctx context.Context, name string, from, limit int) (members []store.Placed, size int, err error) {
	err = s.query(ctx, name, func(r ranking, ix *index) error {
		size = ix.Len()
		members, err = r.walk(ix, max(from, 0), limit, math.MaxInt64)
		return err
	})
	return members, size, err
}

// RangeUpTo implements [store.Rankings].
func (s *Store) RangeUpTo(ctx context.Context, name string, score int64, limit int) (members []store.Placed, err error) {
	err = s.query(ctx, name, func(r ranking, ix *index) error {
		members, err = r.walk(ix, 0, limit, score)
		return err
	})
	return members, err
}

// Ranks implements [store.Rankings].
func (s *Store) Ranks(ctx context.Context, name string, members []string) ([]store.Placed, error) {
	var found []store.Placed
	err := s.query(ctx, name, func(r ranking, ix *index) error {
		for _, member := range members {
			m, data, err := r.member(member)
			if err != nil {
				return err
			}
			if p := m.position(member); m.Ranked {
				found = append(found, placed(p, data, rankOf(ix, p)))
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	slices.SortFunc(found, func(a, b store.Placed) int { return a.Rank - b.Rank })
	return slices.CompactFunc(found, func(a, b store.Placed) bool { return a.Rank == b.Rank }), nil
}

// query runs fn on a ranking, unless it is empty.
func (s *Store) query(ctx context.Context, name string, fn func(ranking, *index) error) error {
	return s.read(ctx, func(tx *txn) error {
		r, err := tx.ranking(name)
		if err != nil || r.Size == 0 {
			return err
		}
		return fn(r, s.indexes[name])
	})
}

// walk returns up to limit members from rank from on whose score is at most score.
func (r ranking) walk(ix *index, from, limit int, score int64) ([]store.Placed, error) {
	var members []store.Placed
	for rank := from; len(members) < limit; rank++ {
		p, ok := ix.GetAt(rank)
		if !ok || p.score > score {
			break
		}
		_, data, err := r.member(p.member)
		if err != nil {
			return nil, err
		}
		members = append(members, placed(p, data, rank))
	}
	return members, nil
}

func placed(p position, data []byte, rank int) store.Placed {
	return store.Placed{
		Ranked: store.Ranked{Member: p.member, Score: p.score, Tie: p.tie, Data: bytes.Clone(data)},
		Rank:   rank,
	}
}
