package redisstore

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"

	"github.com/impatience-race/impatience/internal/store"
)

// minRedis is the first major version with every command that the scripts use.
const minRedis = 7

// unsuitableError is a Redis that answers but cannot serve as the store.
type unsuitableError string

func (u unsuitableError) Error() string { return string(u) }

// check finds out whether Redis can serve, and takes the first reading of its clock.
func (s *Store) check(ctx context.Context, want topology) error {
	servers, err := s.inspect(ctx)
	if err != nil {
		return err
	}
	for _, info := range servers {
		if err := info.checkSuitable(want); err != nil {
			return err
		}
	}
	found, err := s.run(ctx, layoutScript, []string{layoutKey}, layout).Int()
	if err != nil {
		return err
	}
	if err := store.CheckVersion("layout", found, layout); err != nil {
		return err
	}
	// Newer ACL users have no channels by default, and would fail on the first move.
	if err := s.Publish(ctx, "check", []byte("check")); err != nil {
		return err
	}
	s.warn(servers)
	return s.setClock(ctx)
}

// info is a server's reply to INFO, which hosted services allow where they forbid CONFIG.
type info map[string]string

// inspect returns the info of every primary that is willing to give it.
func (s *Store) inspect(ctx context.Context) ([]info, error) {
	ctx, cancel := context.WithTimeout(ctx, s.pipeline.timeout)
	defer cancel()
	var (
		mu      sync.Mutex
		servers []info
	)
	ask := func(ctx context.Context, c redis.Cmdable) error {
		text, err := c.Info(ctx).Result()
		if _, refused := errors.AsType[redis.Error](err); refused {
			return nil // if the refusal matters, the next call meets it too
		}
		fields := info{}
		for line := range strings.Lines(text) {
			name, value, _ := strings.Cut(strings.TrimSpace(line), ":")
			fields[name] = value
		}
		mu.Lock()
		defer mu.Unlock()
		servers = append(servers, fields)
		return err
	}
	primaries, err := s.primaries(ctx)
	if err != nil {
		return nil, err
	}
	var asking errgroup.Group
	for _, primary := range primaries {
		asking.Go(func() error { return ask(ctx, primary) })
	}
	err = asking.Wait()
	return servers, err
}

func (i info) checkSuitable(want topology) error {
	majorText, _, _ := strings.Cut(i["redis_version"], ".")
	major, err := strconv.Atoi(majorText)
	_, isSentinel := i["sentinel_masters"]
	switch {
	case err == nil && major < minRedis:
		return unsuitableError(fmt.Sprintf("it is version %s, and %d.0 or later is needed", i["redis_version"], minRedis))
	case isSentinel:
		return unsuitableError("it is a Sentinel: use redis+sentinel://HOST:PORT/NAME")
	case i["cluster_enabled"] == "1" && want != cluster:
		return unsuitableError("it is part of a cluster: use redis+cluster://HOST:PORT")
	case i["role"] == "slave" && want == standalone:
		return unsuitableError("it is a replica: give the primary's address")
	}
	return nil
}

// warn reports each setting that can lose data, once however many shards have it.
func (s *Store) warn(servers []info) {
	var volatile bool
	var evicting string
	for _, i := range servers {
		volatile = volatile || i["aof_enabled"] == "0"
		if policy := i["maxmemory_policy"]; policy != "" && policy != "noeviction" {
			evicting = policy
		}
	}
	if volatile {
		s.log.Warn("Redis has no append-only file, so a restart loses everything since its last snapshot, if any: set appendonly yes")
	}
	if evicting != "" {
		s.log.Warn("Redis may evict players and races when it is full: set maxmemory-policy noeviction", "policy", evicting)
	}
}

// explain rewords a failure to open for the operator who has to fix it.
func explain(to *target, err error) error {
	address := to.String()
	_, answered := errors.AsType[redis.Error](err)
	_, unfit := errors.AsType[unsuitableError](err)
	switch {
	case redis.IsAuthError(err):
		return fmt.Errorf("cannot log in to Redis at %s: check the user name and password in the URL: %w", address, err)
	case answered, unfit, errors.Is(err, store.ErrNewerFormat):
		return fmt.Errorf("cannot use Redis at %s: %w", address, err)
	case to.tls && (errors.Is(err, context.DeadlineExceeded) || errors.Is(err, os.ErrDeadlineExceeded)):
		return fmt.Errorf("cannot reach Redis at %s: %w; if it has no TLS, begin the URL with redis, not rediss", address, err)
	default:
		return fmt.Errorf("cannot reach Redis at %s: %w", address, err)
	}
}
