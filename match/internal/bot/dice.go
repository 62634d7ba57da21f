package bot

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"time"
)

// dice is the luck behind one decision. It deals only in integers, because
// floating-point results differ between processors and nodes must agree.
type dice struct{ *rand.Rand }

func newDice(seed, purpose string, seq int) dice {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %d %s", purpose, seq, seed))
	source := rand.NewPCG(binary.BigEndian.Uint64(sum[:8]), binary.BigEndian.Uint64(sum[8:]))
	return dice{rand.New(source)}
}

func (d dice) chance(percent int) bool { return d.IntN(100) < percent }

// vary returns between low and high percent of base, most often near the middle.
func (d dice) vary(base time.Duration, low, high int) time.Duration {
	span := high - low + 1
	return percentOf(base, low+(d.IntN(span)+d.IntN(span))/2)
}

func percentOf(base time.Duration, percent int) time.Duration {
	return base * time.Duration(percent) / 100
}
