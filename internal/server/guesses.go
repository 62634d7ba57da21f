package server

import (
	"net/netip"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

const (
	guessesPerAddress = 20
	// guessesPerNode stops someone who has many addresses.
	guessesPerNode = 200
)

var (
	addressGuesses = rateLimit{"wrong join codes from your address", 10 * time.Minute}
	nodeGuesses    = rateLimit{"wrong join codes on this site", 10 * time.Minute}
)

// guessLimits bounds the wrong join codes that this node is given. --address-limit does not lift it.
type guessLimits struct{ buckets buckets[netip.Addr] }

// judge answers a guess. Only a wrong one is counted, but past a limit a right one is
// refused too, in the same words, since any other answer would mark it out.
func (l *guessLimits) judge(addr netip.Addr, right bool) error {
	within := l.buckets.take
	if right {
		within = l.buckets.has
	}
	switch {
	case !within(limitedAddr(addr), addressGuesses, guessesPerAddress):
		return tooManyGuesses(addressGuesses)
	case !within(netip.Addr{}, nodeGuesses, guessesPerNode):
		return tooManyGuesses(nodeGuesses)
	case !right:
		return errWrongJoinCode
	}
	return nil
}

func tooManyGuesses(a rateLimit) error {
	return refusal.New(refusal.RateLimited, "Too many %s. Try again in a minute, or ask for an invite link, which works at once.", a.what)
}
