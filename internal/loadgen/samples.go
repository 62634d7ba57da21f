package loadgen

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"
)

// maxSamples bounds a long run's memory. Past it, reservoir sampling keeps a uniform sample.
const maxSamples = 1 << 20

// samples collects latencies.
type samples struct {
	kept  []time.Duration
	count int
	worst time.Duration
}

func (s *samples) add(d time.Duration) {
	d = max(d, 0)
	s.count++
	s.worst = max(s.worst, d)
	if s.kept == nil {
		s.kept = make([]time.Duration, 0, maxSamples) // copying it to grow would delay moves
	}
	if len(s.kept) < maxSamples {
		s.kept = append(s.kept, d)
	} else if i := rand.N(s.count); i < maxSamples {
		s.kept[i] = d
	}
}

// Latency summarises a set of latencies, in milliseconds.
type Latency struct {
	Count int     `json:"count"`
	P50   float64 `json:"p50Ms"`
	P99   float64 `json:"p99Ms"`
	Max   float64 `json:"maxMs"`
}

func (s *samples) latency() Latency {
	if s.count == 0 {
		return Latency{}
	}
	slices.Sort(s.kept)
	rank := func(share float64) float64 { return millis(s.kept[int(math.Ceil(share*float64(len(s.kept))))-1]) }
	return Latency{s.count, rank(0.5), rank(0.99), millis(s.worst)}
}

func millis(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
