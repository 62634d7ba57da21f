package redisstore

import (
	"context"
	"strconv"
	"time"
)

const (
	evictionPoll = 10 * time.Second
	// evictionRepeat is how often a Redis that goes on evicting is logged.
	evictionRepeat = time.Hour
)

// watchEvictions logs that Redis has evicted keys, until ctx ends. Nothing else can
// say so: an evicted key looks like one that was never written.
func (s *Store) watchEvictions(ctx context.Context, every time.Duration) {
	tick := time.NewTicker(every)
	defer tick.Stop()
	var loggedAt time.Time
	for last := 0; ; {
		select {
		case <-tick.C:
		case <-ctx.Done():
			return
		}
		servers, err := s.inspect(ctx)
		if err != nil {
			continue // syncClock logs an outage
		}
		evicted := 0
		for _, info := range servers {
			n, _ := strconv.Atoi(info["evicted_keys"])
			evicted += n
		}
		if evicted > last && time.Since(loggedAt) > evictionRepeat {
			s.log.Error("Redis has evicted keys, so players, races or boards may be lost: give it more memory, and set maxmemory-policy noeviction", "evicted", evicted)
			loggedAt = time.Now()
		}
		last = evicted
	}
}
