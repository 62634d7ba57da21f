package store

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"
)

// Table is the records of one kind, as values of type T.
type Table[T any] struct {
	Records Records
	Prefix  string
	TTL     time.Duration // from a record's last write; zero keeps it for good
	// Extra, if set, says how much longer than TTL a value is to be kept.
	Extra func(*T) time.Duration
	Memo  *Memo[T] // may be nil
}

// Get returns the value stored for id and its version, or ErrNotFound.
func (t Table[T]) Get(ctx context.Context, id string) (T, Version, error) {
	rec, err := Get(ctx, t.Records, t.Prefix+id)
	if err != nil {
		var zero T
		return zero, 0, err
	}
	v, err := t.Memo.decode(id, rec.Value)
	return v, rec.Version, err
}

// GetMany returns the values stored for ids, leaving out those with none.
func (t Table[T]) GetMany(ctx context.Context, ids []string) (map[string]T, error) {
	keys := make([]string, len(ids))
	for i, id := range ids {
		keys[i] = t.Prefix + id
	}
	recs, err := t.Records.GetMany(ctx, keys)
	if err != nil {
		return nil, err
	}
	values := make(map[string]T, len(ids))
	for i, rec := range recs {
		if rec.Version == 0 {
			continue
		}
		if values[ids[i]], err = t.Memo.decode(ids[i], rec.Value); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// Put stores v for id if its record is at version expect, or returns ErrConflict.
func (t Table[T]) Put(ctx context.Context, id string, v T, expect Version) (Version, error) {
	data, err := Encode(v)
	if err != nil {
		return 0, err
	}
	t.Memo.remember(id, data, &v)
	ttl := t.TTL
	if t.Extra != nil {
		ttl += t.Extra(&v)
	}
	return t.Records.Put(ctx, t.Prefix+id, data, expect, ttl)
}

// Delete removes id's record if it is at version expect, or returns ErrConflict.
func (t Table[T]) Delete(ctx context.Context, id string, expect Version) error {
	return t.Records.Delete(ctx, t.Prefix+id, expect)
}

// ErrUnchanged ends an Update without a write when its function returns it.
var ErrUnchanged = errors.New("unchanged")

// promptRetries is how many conflicts an Update takes for chance, before it takes
// them for a crowd and backs off.
const promptRetries = 4

// Update loads id's value, lets change edit it and saves it, starting over when
// another writer gets in between. change is told whether the record exists; if
// not, it edits the zero value. Update returns the value as it is now stored.
func (t Table[T]) Update(ctx context.Context, id string, change func(v *T, exists bool) error) (T, Version, error) {
	for attempt := 0; ; attempt++ {
		v, version, err := t.Get(ctx, id)
		if err != nil && !errors.Is(err, ErrNotFound) {
			return v, 0, err
		}
		switch err := change(&v, version != 0); {
		case errors.Is(err, ErrUnchanged):
			return v, version, nil
		case err != nil:
			return v, 0, err
		}
		version, err = t.Put(ctx, id, v, version)
		if !errors.Is(err, ErrConflict) {
			return v, version, err
		}
		if attempt < promptRetries {
			continue
		}
		select {
		case <-time.After(rand.N(time.Millisecond << min(attempt-promptRetries, 5))):
		case <-ctx.Done():
			return v, 0, ctx.Err()
		}
	}
}
