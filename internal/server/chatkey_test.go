package server_test

import (
	"strings"
	"testing"
)

func say(text, key string) obj { return obj{"type": "say", "text": text, "key": key} }

func TestALineSentTwiceUnderOneKeyIsAddedOnce(t *testing.T) {
	onBothStores(t, func(w *world) {
		code, cs := w.gather(exit, "Ann", "Bo")
		ann, bo := cs[0], cs[1]
		ann.send(say("hello", "k1"))
		contains(w.t, "the line", ann.await("chat").raw, `"key":"k1"`)
		bo.await("chat")
		bo.send(say("hi", "k1"))
		bo.await("chat")

		again := w.b.join(ann.guest, code, "")
		again.send(say("hello", "k1"))
		again.send(say("bye", ""))
		again.send(say("bye", ""))
		var heard []string
		for len(heard) < 4 {
			for _, line := range again.await("chat").Lines {
				heard = append(heard, line.Text)
			}
		}
		equal(w.t, "the chat", heard, []string{"hello", "hi", "bye", "bye"})
	})
}

func TestARefusedLineIsNamedByItsKey(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		_, cs := w.gather(exit, "Ann")
		ann := cs[0]
		contains(t, "a blank line", ann.refused(say(" ", "blank"), "bad_request").raw, `"key":"blank"`)
		contains(t, "a long key", ann.refused(say("hi", strings.Repeat("k", 65)), "bad_request").Message, "64")
		for range 8 {
			ann.send(say("hi", ""))
		}
		contains(t, "one too many", ann.refused(say("hi", "late"), "rate_limited").raw, `"key":"late"`)
	})
}
