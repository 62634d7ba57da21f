package server_test

import (
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
)

func TestARepeatOverTheRateHoldsUpNoLaterMove(t *testing.T) {
	inFakeTime(t, func(w *world) {
		_, cs := w.race(exit, "Ann")
		ann := cs[0]
		first := ann.next("restart")
		for range 100 {
			ann.do("restart")
		}
		ann.refused(first, "rate_limited")
		time.Sleep(time.Second)
		ann.do("restart")
	})
}

func TestAClientCannotAskForMoreThanItReads(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		code, _ := w.gather(exit, "Ann")
		conn, _ := w.a.upgrade("/api/v1/rooms/" + code + "/ws")
		ping, taken := encode(t, obj{"type": "ping", "t": strings.Repeat("x", 4000)}), 0
		for ; conn.Write(t.Context(), websocket.MessageText, ping) == nil; taken++ {
			time.Sleep(time.Second / 25)
		}
		if taken > 12 {
			t.Errorf("the node took %d requests for 4 KB each before it dropped the client", taken)
		}
	})
}
