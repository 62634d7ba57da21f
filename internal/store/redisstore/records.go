package redisstore

import (
	"context"
	"crypto/rand"
	"fmt"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/impatience-race/impatience/internal/store"
)

// receiptLife is how long Redis remembers a write. It far outlasts the time for
// which the write can be resent.
const receiptLife = 30 * time.Second

func recordKey(name string) string { return key("record", name, "state") }

// writeKeys returns a record's key and a new one for a write's receipt. A
// resent write finds its receipt whatever has become of the record since.
func writeKeys(name string) []string {
	return []string{recordKey(name), key("record", name, "receipt:"+rand.Text())}
}

// GetMany implements [store.Records].
func (s *Store) GetMany(ctx context.Context, keys []string) ([]store.Record, error) {
	commands := make([]command, len(keys))
	replies := make([]*redis.StringSliceCmd, len(keys))
	for i, name := range keys {
		key := recordKey(name)
		replies[i] = redis.NewStringSliceCmd(ctx, "hmget", key, "version", "value")
		commands[i] = command{key, replies[i]}
	}
	if err := s.pipeline.do(ctx, commands...); err != nil {
		return nil, err
	}
	records := make([]store.Record, len(keys))
	for i, reply := range replies {
		fields, err := reply.Result()
		if err != nil {
			return nil, err
		}
		if fields[0] == "" {
			continue
		}
		version, err := strconv.ParseInt(fields[0], 10, 64)
		if err != nil {
			return nil, fmt.Errorf("damaged record: %w", err)
		}
		records[i] = store.Record{Value: []byte(fields[1]), Version: store.Version(version)}
	}
	return records, nil
}

// Put implements [store.Records].
func (s *Store) Put(ctx context.Context, key string, value []byte, expect store.Version, ttl time.Duration) (store.Version, error) {
	var life any = ""
	if ttl != 0 {
		life = store.Millis(ttl)
	}
	version, err := s.run(ctx, recordPutScript, writeKeys(key), int64(expect), string(value), life, store.Millis(receiptLife)).Int64()
	return store.Version(version), err
}

// Delete implements [store.Records].
func (s *Store) Delete(ctx context.Context, key string, expect store.Version) error {
	return s.run(ctx, recordDeleteScript, writeKeys(key), int64(expect), store.Millis(receiptLife)).Err()
}
