package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/boltstore"
	"github.com/impatience-race/impatience/internal/store/redisstore"
)

const emptyStoreAdvice = "The store is empty. Check that it is the one that the server uses."

// openStore opens Redis if one is configured and otherwise the embedded store,
// and describes which. A Redis that cannot be used is an error: falling back
// would split players between two stores.
func openStore(ctx context.Context, o options, log *slog.Logger) (store.Portable, string, error) {
	if o.redis != "" {
		st, err := redisstore.Open(ctx, o.redis, log)
		if errors.Is(err, store.ErrNewerFormat) {
			return nil, "", err // Redis is running and the URL is right
		}
		if err != nil {
			return nil, "", fmt.Errorf("%w\nCheck the URL in --redis, IMPATIENCE_REDIS or REDIS_URL, and that Redis is running there. With none set, the embedded store is used", err)
		}
		return st, "Redis at " + st.String(), nil
	}
	st, err := boltstore.OpenLogged(o.data, log)
	if err != nil {
		return nil, "", fmt.Errorf("%w\nThe folder is set by --data or IMPATIENCE_DATA", err)
	}
	return st, "embedded, in " + st.String() + " (use --redis to run several nodes)", nil
}
