// Package splitmix is the SplitMix64 generator of Steele, Lea and Flood.
//
// Deal codes and grades depend on every bit of its output, so it is written out
// here, where no Go release can change it.
package splitmix

// Source is the generator's state. Any value is a good seed.
type Source uint64

// Next returns the next 64 bits.
func (s *Source) Next() uint64 {
	*s += 0x9E3779B97F4A7C15
	z := uint64(*s)
	z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return z ^ z>>31
}

// Below returns a number from 0 to n-1. A plain remainder is easy to repeat in
// another language, and for n the size of a deck its bias is under 2^-58.
func (s *Source) Below(n int) int {
	return int(s.Next() % uint64(n))
}
