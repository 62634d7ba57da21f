package compat

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/store"
)

// A crash can leave a value in any state that it passes through, such as a job's half
// way, but a story ends in only one. Samples are values in those other states.

// writes is every value that some stores have been given.
type writes struct {
	mu     sync.Mutex
	values values
}

// to returns a store that adds to w.
func (w *writes) to(st datedStore) datedStore { return watchedStore{st, w} }

func (w *writes) add(kind string, value []byte) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.values.add(kind, value)
}

type watchedStore struct {
	datedStore
	writes *writes
}

func (s watchedStore) Put(ctx context.Context, key string, value []byte, expect store.Version, ttl time.Duration) (store.Version, error) {
	s.writes.add(recordKind(key), value)
	return s.datedStore.Put(ctx, key, value, expect, ttl)
}

func (s watchedStore) SetRank(ctx context.Context, ranking string, r store.Ranked, v store.Version) error {
	s.writes.add(rankingKind(ranking), r.Data)
	return s.datedStore.SetRank(ctx, ranking, r, v)
}

// samplesOf picks, of the values that were written, one for each kind and field that those kept lack.
func samplesOf(t *testing.T, written, kept values) values {
	t.Helper()
	types, set, samples := typesOfNewSite(t), fieldsSet{}, values{}
	for kind, all := range kept {
		for _, data := range all {
			set.read(t, types[kind], data)
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(written)) {
		for _, data := range written[kind] {
			before := maps.Clone(set)
			set.read(t, types[kind], data)
			if added := set.beyond(before); len(added) > 0 || kept[kind] == nil && samples[kind] == nil {
				t.Logf("a sample of %s sets %v", kind, added)
				samples.add(kind, []byte(data))
			}
		}
	}
	return samples
}

func (f fixtures) samples(t *testing.T) (v values) {
	t.Helper()
	if f != releases[0] {
		check(t, json.Unmarshal(f.read(t, samplesFile), &v))
	}
	return v
}
