package server

import (
	"maps"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

// rateLimit is something that one address, or one player, may do only so often.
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

// These limit what a player sends to others.
var (
	newRequests    = rateLimit{"friend requests", time.Minute}
	newInvitations = rateLimit{"invitations", time.Minute}
	newBlocks      = rateLimit{"blocks", time.Minute}
)

const (
	playerLimit = 30
	// openPerNew is how many times its limit an address may hold open in sockets.
	openPerNew = 5
	sweepEvery = time.Minute
)

// buckets is a token bucket for each rate limit of each K. One that is full is forgotten.
type buckets[K comparable] struct {
	mu      sync.Mutex
	all     map[bucketKey[K]]*rate.Limiter
	sweptAt time.Time
}

type bucketKey[K comparable] struct {
	who K
	rateLimit
}

// take spends one of someone's limit, if any is left.
func (b *buckets[K]) take(who K, a rateLimit, limit int) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.all == nil {
		b.all = map[bucketKey[K]]*rate.Limiter{}
	}
	if time.Since(b.sweptAt) > sweepEvery {
		b.sweptAt = time.Now()
		maps.DeleteFunc(b.all, func(_ bucketKey[K], l *rate.Limiter) bool { return l.Tokens() >= float64(l.Burst()) })
	}
	key := bucketKey[K]{who, a}
	if b.all[key] == nil {
		b.all[key] = rate.NewLimiter(rate.Limit(float64(limit)/a.refill.Seconds()), limit)
	}
	return b.all[key].Allow()
}

// has reports whether any of someone's limit is left.
func (b *buckets[K]) has(who K, a rateLimit, _ int) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	bucket := b.all[bucketKey[K]{who, a}]
	return bucket == nil || bucket.Tokens() >= 1
}

// playerLimits bounds what each player asks of this node.
type playerLimits struct{ buckets buckets[string] }

// allow spends one of a player's rate limit.
func (l *playerLimits) allow(playerID string, a rateLimit) error {
	if !l.buckets.take(playerID, a, playerLimit) {
		return refusal.New(refusal.RateLimited, "Too many %s: the limit is %d a minute. Try again shortly.", a.what, playerLimit)
	}
	return nil
}

// addressLimits bounds what each address asks of this node.
type addressLimits struct {
	limit   int // zero for none
	buckets buckets[netip.Addr]

	mu   sync.Mutex
	open map[netip.Addr]int
}

func newAddressLimits(limit int) *addressLimits {
	return &addressLimits{limit: limit, open: map[netip.Addr]int{}}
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
	if !l.buckets.take(limitedAddr(addr), a, l.limit) {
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
