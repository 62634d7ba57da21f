package outbox_test

import (
	"testing"

	"github.com/impatience-race/impatience/internal/outbox"
	"github.com/impatience-race/impatience/internal/wire"
)

func TestFramesComeInOrderAndBeforeTheClosing(t *testing.T) {
	closes := 0
	out := outbox.New(func() { closes++ })
	out.Send([]byte("a"), []byte("b"))
	out.Close(wire.CloseKicked)
	out.Close(wire.CloseDraining)
	out.Send([]byte("c"))
	frames, closing := out.Take()
	if len(frames) != 2 || string(frames[1]) != "b" || *closing != wire.CloseKicked || closes != 1 {
		t.Errorf("got %q and %v, closed %d times", frames, closing, closes)
	}
}

func TestAClientThatFallsBehindIsDropped(t *testing.T) {
	out := outbox.New(func() {})
	kibibyte := make([]byte, 1<<10)
	for range 2 { // taking makes room again
		for range 512 {
			out.Send(kibibyte)
		}
		if frames, closing := out.Take(); len(frames) != 512 || closing != nil {
			t.Fatalf("at the limit: %d frames and %v", len(frames), closing)
		}
	}
	for range 1000 {
		out.Send(kibibyte)
	}
	if frames, closing := out.Take(); len(frames) != 0 || closing == nil || *closing != wire.CloseTooSlow {
		t.Errorf("past the limit: %d frames and %v", len(frames), closing)
	}
}
