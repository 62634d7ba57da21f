package store

import "time"

// Millis returns d as the adapters keep it: in milliseconds, rounded up so that a
// short time is not none.
func Millis(d time.Duration) int64 {
	ms := d.Milliseconds()
	if d%time.Millisecond > 0 {
		ms++
	}
	return ms
}
