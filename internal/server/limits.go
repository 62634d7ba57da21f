package server

import (
	"maps"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

// rateLimit is something that one address may do only so often.
type rateLimit struct {
	what   string
	refill time.Duration // from empty to the full limit
}

// Each kind of socket has its own, so that a class who all open the home page
// can still all enter a room.
var (
	newPlayers     = rateLimit{"new players", time.Minute}
	newRooms       = rateLimit{"new rooms", time.Minute}
	newRoomSockets = rateLimit{"new room connections", 10 * time.Second}
	newLiveSockets = rateLimit{"new live connections", 10 * time.Second}
)

const (
	// openPerNew is how many times its limit an address may hold open in sockets.
	openPerNew = 5
	sweepEvery = time.Minute
)

// addressLimits bounds what each address asks of this node.
type addressLimits struct {
	limit int // zero for none

	mu      sync.Mutex
	buckets map[bucketKey]*rate.Limiter
	open    map[netip.Addr]int
	sweptAt time.Time
}

type bucketKey struct {
	addr netip.Addr
	rateLimit
}

func newAddressLimits(limit int) *addressLimits {
	return &addressLimits{limit: limit, buckets: map[bucketKey]*rate.Limiter{}, open: map[netip.Addr]int{}}
}

// limitedAddr maps an IPv6 address to its /64, all of which one customer holds.
func limitedAddr(addr netip.Addr) netip.Addr {
	if addr.Is6() {
		return netip.PrefixFrom(addr, 64).Masked().Addr()
	}
	return addr
}

// allow spends one of an address's rate limit.
func (l *addressLimits) allow(addr netip.Addr, a rateLimit) error {
	if l.limit == 0 {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if time.Since(l.sweptAt) > sweepEvery {
		l.sweptAt = time.Now()
		maps.DeleteFunc(l.buckets, func(_ bucketKey, b *rate.Limiter) bool { return b.Tokens() >= float64(l.limit) })
	}
	key := bucketKey{limitedAddr(addr), a}
	if l.buckets[key] == nil {
		l.buckets[key] = rate.NewLimiter(rate.Limit(float64(l.limit)/a.refill.Seconds()), l.limit)
	}
	if !l.buckets[key].Allow() {
		return refusal.New(refusal.RateLimited, "Too many %s from your address: the limit is %d at once. Try again shortly.", a.what, l.limit)
	}
	return nil
}

// hold is allow for a socket, which also counts against the address until release.
func (l *addressLimits) hold(addr netip.Addr, a rateLimit) (release func(), err error) {
	if err := l.allow(addr, a); err != nil {
		return nil, err
	}
	addr = limitedAddr(addr)
	l.mu.Lock()
	defer l.mu.Unlock()
	if most := openPerNew * l.limit; most > 0 && l.open[addr] >= most {
		return nil, refusal.New(refusal.RateLimited, "Your address has reached its limit of %d open connections.", most)
	}
	l.open[addr]++
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.open[addr]--
		if l.open[addr] == 0 {
			delete(l.open, addr)
		}
	}, nil
}
