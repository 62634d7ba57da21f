package redisstore

import (
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"
)

const (
	// callTimeout is how long a call waits for a Redis that says nothing.
	callTimeout = 2 * time.Second
	// networkTimeout is short enough to leave a call time for a second
	// connection when its first has gone silent.
	networkTimeout = 1500 * time.Millisecond
)

func (t *target) newClient() redis.UniversalClient {
	o := t.options
	o.DialTimeout, o.ReadTimeout, o.WriteTimeout = networkTimeout, networkTimeout, networkTimeout
	o.ContextTimeoutEnabled = true
	// A refused connection fails a call within a few quick retries, so that
	// callers learn at once that Redis is away.
	o.DialerRetries = 1
	o.MaxRetries, o.MinRetryBackoff, o.MaxRetryBackoff = 3, 10*time.Millisecond, 100*time.Millisecond
	// Nothing here needs RESP3, and Redis 7.0 knows neither of the other two.
	o.Protocol = 2
	o.DisableIdentity = true
	o.MaintNotificationsConfig = &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}

	switch t.topology {
	case sentinel:
		return redis.NewFailoverClient(o.Failover())
	case cluster:
		o.MaxRetries = -1 // the cluster client retries for itself, on the right shard
		return redis.NewClusterClient(o.Cluster())
	default:
		simple := o.Simple()
		if t.isSocket() {
			simple.Network = "unix"
		}
		return redis.NewClient(simple)
	}
}
