package engine

import "encoding/binary"

const maxZones = 31

// bounds divides a position's cards into zones: zone z runs from bounds[z] up to
// bounds[z+1]. Zones past the game's last are empty.
type bounds [maxZones + 1]uint8

// steps[maxZones-z:] has a 1 in the place of each bound after zone z's start.
var steps = func() (s [2 * len(bounds{})]uint8) {
	for i := len(bounds{}); i < len(s); i++ {
		s[i] = 1
	}
	return s
}()

// shrink takes one card from zone z. It is on the path of every move, so it
// lowers eight bounds at a time; those are not zero, so none borrows from another.
func (b *bounds) shrink(z int) {
	step := (*bounds)(steps[maxZones-z:])
	words := binary.LittleEndian
	words.PutUint64(b[0:], words.Uint64(b[0:])-words.Uint64(step[0:]))
	words.PutUint64(b[8:], words.Uint64(b[8:])-words.Uint64(step[8:]))
	words.PutUint64(b[16:], words.Uint64(b[16:])-words.Uint64(step[16:]))
	words.PutUint64(b[24:], words.Uint64(b[24:])-words.Uint64(step[24:]))
}

// grow adds one card to zone z.
func (b *bounds) grow(z int) {
	for i := z + 1; i < len(b); i++ {
		b[i]++
	}
}
