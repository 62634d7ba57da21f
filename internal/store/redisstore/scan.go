package redisstore

import (
	"context"
	"strings"

	"github.com/impatience-race/impatience/internal/store"
)

// scanCount is about how many keys or members Redis looks at in one step of a scan.
const scanCount = 500

// anchors give, for each kind, the key that exists for as long as its name does.
var anchors = map[store.Kind]func(name string) string{
	store.RecordKind:  recordKey,
	store.LogKind:     func(id string) string { return logKeys(id)[0] },
	store.RankingKind: func(ranking string) string { return rankingKeys(ranking)[1] },
}

var globEscaper = strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`)

// scan calls found with each batch of the names in a part, on every shard.
func (s *Store) scan(ctx context.Context, part store.Part, found func(names []string) error) error {
	primaries, err := s.primaries(ctx)
	if err != nil {
		return err
	}
	anchor := anchors[part.Kind]
	pattern := anchor(globEscaper.Replace(part.Prefix) + "*")
	before, after, _ := strings.Cut(anchor("*"), "*")
	for _, primary := range primaries {
		for cursor, more := uint64(0), true; more; more = cursor != 0 {
			var keys, names []string
			if keys, cursor, err = primary.Scan(ctx, cursor, pattern, scanCount).Result(); err != nil {
				return err
			}
			for _, k := range keys {
				if name := k[len(before) : len(k)-len(after)]; part.Has(name) {
					names = append(names, name)
				}
			}
			if err := found(names); err != nil {
				return err
			}
		}
	}
	return nil
}
