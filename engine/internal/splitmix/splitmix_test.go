package splitmix

import "testing"

func TestKnownOutputs(t *testing.T) {
	var s Source
	for i, want := range []uint64{0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F} {
		if got := s.Next(); got != want {
			t.Errorf("output %d from seed 0 is %#x, want %#x", i+1, got, want)
		}
	}
}
