package boltstore

import (
	"cmp"
	"sort"

	"github.com/tidwall/btree"
)

// position is what orders a member in its ranking.
type position struct {
	score, tie int64
	member     string
}

func (p position) before(q position) bool {
	if c := cmp.Or(cmp.Compare(p.score, q.score), cmp.Compare(p.tie, q.tie)); c != 0 {
		return c < 0
	}
	return p.member < q.member
}

// index is a ranking's order. It lives in memory because bbolt cannot count the
// keys before a given one, and is rebuilt from the file on opening.
type index = btree.BTreeG[position]

// indexOf returns a ranking's index for changing, making it if there is none.
func (s *Store) indexOf(ranking string) *index {
	if s.indexes[ranking] == nil {
		s.indexes[ranking] = btree.NewBTreeGOptions(position.before, btree.Options{NoLocks: true})
	}
	return s.indexes[ranking]
}

// rankOf returns how many positions come before p. The tree finds a position by
// rank but not the reverse, hence the binary search.
func rankOf(ix *index, p position) int {
	return sort.Search(ix.Len(), func(rank int) bool {
		q, _ := ix.GetAt(rank)
		return !q.before(p)
	})
}

func (tx *txn) loadIndexes() error {
	return tx.rankings.ForEachBucket(func(name []byte) error {
		ix := tx.store.indexOf(string(name))
		return tx.rankings.Bucket(name).ForEach(func(key, row []byte) error {
			if key[0] != memberPrefix {
				return nil
			}
			m, _, err := unpack[memberHead](row)
			if m.Ranked {
				ix.Set(m.position(string(key[1:])))
			}
			return err
		})
	})
}
