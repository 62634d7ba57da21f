package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"
)

// Table is the records of one format, as values of type T. Its errors name the record.
type Table[T any] struct {
	Records Records
	Format  Format
	TTL     time.Duration // from a record's last write; zero keeps it for good
	// Extra, if set, says how much longer than TTL a value is to be kept.
	Extra func(*T) time.Duration
	Cache *Cache[T] // may be nil
}

// row is a record as it was read. The zero row stands for none.
type row[T any] struct {
	value   T
	version Version
	// source is the stored data, if it may have fields that value lacks.
	source []byte
}

func (t Table[T]) key(id string) string { return t.Format.Prefix + id }

// Get returns the value stored for id and its version, or ErrNotFound.
func (t Table[T]) Get(ctx context.Context, id string) (T, Version, error) {
	r, err := t.read(ctx, id)
	return r.value, r.version, err
}

func (t Table[T]) read(ctx context.Context, id string) (row[T], error) {
	rec, err := Get(ctx, t.Records, t.key(id))
	if err != nil {
		return row[T]{}, fmt.Errorf("read %s: %w", t.key(id), err)
	}
	return t.decode(id, rec)
}

func (t Table[T]) decode(id string, rec Record) (row[T], error) {
	if value, found := t.Cache.get(id, rec.Value); found {
		return row[T]{value: value, version: rec.Version}, nil
	}
	if value, exact := decodeExact[T](t.Format, rec.Value); exact {
		t.Cache.add(id, rec.Value, &value)
		return row[T]{value: value, version: rec.Version}, nil
	}
	value, err := Decode[T](t.Format, rec.Value)
	if err != nil {
		return row[T]{}, fmt.Errorf("read %s: %w", t.key(id), err)
	}
	return row[T]{value, rec.Version, rec.Value}, nil
}

// GetMany returns the values stored for ids, leaving out those with none. It fails
// if any cannot be read.
func (t Table[T]) GetMany(ctx context.Context, ids []string) (map[string]T, error) {
	var unreadable error
	values, err := t.GetReadable(ctx, ids, func(_ string, err error) { unreadable = err })
	if err = cmp.Or(err, unreadable); err != nil {
		return nil, err
	}
	return values, nil
}

// GetReadable is GetMany for a list, which is better short of a row than lost. It
// leaves out each value that is damaged or too new, and tells skip why.
func (t Table[T]) GetReadable(ctx context.Context, ids []string, skip func(id string, err error)) (map[string]T, error) {
	keys := make([]string, len(ids))
	for i, id := range ids {
		keys[i] = t.key(id)
	}
	recs, err := t.Records.GetMany(ctx, keys)
	if err != nil {
		return nil, fmt.Errorf("read %d of %s: %w", len(ids), t.key("*"), err)
	}
	values := make(map[string]T, len(ids))
	for i, rec := range recs {
		if rec.Version == 0 {
			continue
		}
		if r, err := t.decode(ids[i], rec); err != nil {
			skip(ids[i], err)
		} else {
			values[ids[i]] = r.value
		}
	}
	return values, nil
}

// Put replaces id's record with v if it is at version expect, or returns
// ErrConflict. To change a value, use Update, which keeps unknown fields.
func (t Table[T]) Put(ctx context.Context, id string, v T, expect Version) (Version, error) {
	return t.write(ctx, id, row[T]{value: v, version: expect})
}

func (t Table[T]) write(ctx context.Context, id string, r row[T]) (Version, error) {
	data, err := t.encode(id, r)
	if err != nil {
		return 0, fmt.Errorf("encode %s: %w", t.key(id), err)
	}
	ttl := t.TTL
	if t.Extra != nil {
		ttl += t.Extra(&r.value)
	}
	version, err := t.Records.Put(ctx, t.key(id), data, r.version, ttl)
	if err != nil {
		return 0, fmt.Errorf("write %s: %w", t.key(id), err)
	}
	return version, nil
}

func (t Table[T]) encode(id string, r row[T]) ([]byte, error) {
	if r.source != nil {
		return Rewrite(t.Format, r.source, r.value)
	}
	data, err := Encode(t.Format, r.value)
	if err == nil {
		t.Cache.add(id, data, &r.value)
	}
	return data, err
}

// Delete removes id's record if it is at version expect, or returns ErrConflict.
func (t Table[T]) Delete(ctx context.Context, id string, expect Version) error {
	if err := t.Records.Delete(ctx, t.key(id), expect); err != nil {
		return fmt.Errorf("delete %s: %w", t.key(id), err)
	}
	return nil
}

// Remove is Delete for whatever version is there, readable or not. It reports whether there was one.
func (t Table[T]) Remove(ctx context.Context, id string) (existed bool, err error) {
	for {
		rec, err := Get(ctx, t.Records, t.key(id))
		switch {
		case errors.Is(err, ErrNotFound):
			return false, nil
		case err != nil:
			return false, fmt.Errorf("read %s: %w", t.key(id), err)
		}
		if err := t.Delete(ctx, id, rec.Version); !errors.Is(err, ErrConflict) {
			return err == nil, err
		}
	}
}

// ErrUnchanged ends an Update without a write when its function returns it.
var ErrUnchanged = errors.New("unchanged")

// immediateRetries is how many conflicts an Update retries at once, before it backs off.
const immediateRetries = 4

// Update loads id's value, lets change edit it and saves it, starting over when
// another writer gets in between. change is told whether the record exists; if
// not, it edits the zero value. Update returns the value as it is now stored.
// Fields that a newer release has added are kept, as by [Rewrite].
func (t Table[T]) Update(ctx context.Context, id string, change func(v *T, exists bool) error) (T, Version, error) {
	for attempt := 0; ; attempt++ {
		r, err := t.read(ctx, id)
		if err != nil && !errors.Is(err, ErrNotFound) {
			return r.value, 0, err
		}
		switch err := change(&r.value, r.version != 0); {
		case errors.Is(err, ErrUnchanged):
			return r.value, r.version, nil
		case err != nil:
			return r.value, 0, err
		}
		version, err := t.write(ctx, id, r)
		if !errors.Is(err, ErrConflict) {
			return r.value, version, err
		}
		if attempt < immediateRetries {
			continue
		}
		select {
		case <-time.After(rand.N(time.Millisecond << min(attempt-immediateRetries, 5))):
		case <-ctx.Done():
			return r.value, 0, fmt.Errorf("write %s, against other writers: %w", t.key(id), ctx.Err())
		}
	}
}
