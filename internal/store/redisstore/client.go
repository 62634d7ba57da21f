package redisstore

import (
	"context"
	"crypto/tls"
	"net"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"

	"github.com/impatience-race/impatience/internal/rawconn"
)

// newClient returns a client for calls that wait at most timeout.
func (t *target) newClient(timeout time.Duration) redis.UniversalClient {
	o := t.options
	// This leaves a call time for a second connection when its first has gone silent.
	perTry := timeout * 3 / 4
	o.DialTimeout, o.ReadTimeout, o.WriteTimeout = perTry, perTry, perTry
	o.ContextTimeoutEnabled = true
	// A refused connection fails a call within a few quick retries, so that
	// callers learn at once that Redis is away.
	o.DialerRetries = 1
	o.MaxRetries, o.MinRetryBackoff, o.MaxRetryBackoff = 3, 10*time.Millisecond, 100*time.Millisecond
	// Nothing here needs RESP3, and Redis 7.0 knows neither of the other two.
	o.Protocol = 2
	o.DisableIdentity = true
	o.MaintNotificationsConfig = &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}
	o.Dialer = dialer(perTry, o.TLSConfig)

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

// dialer returns how to reach Redis without TLS, and otherwise nil for go-redis's own way.
func dialer(timeout time.Duration, tlsConfig *tls.Config) func(context.Context, string, string) (net.Conn, error) {
	if tlsConfig != nil {
		return nil
	}
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := (&net.Dialer{Timeout: timeout}).DialContext(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return rawconn.Wrap(conn), nil
	}
}
