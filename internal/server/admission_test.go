package server

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

func TestAdmissionTakesTurnsAndNoTurnLastsForEver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		e, began := make(admission, 1), time.Now()
		enter := func(want time.Duration) func() {
			t.Helper()
			leave, err := e.enter(t.Context())
			if at := time.Since(began); err != nil || at != want {
				t.Fatalf("entered after %v with %v, want %v", at, err, want)
			}
			return leave
		}
		time.AfterFunc(100*time.Millisecond, enter(0))
		leaveLate := enter(100 * time.Millisecond)
		enter(100*time.Millisecond + longestTurn)
		leaveLate() // which must not end the turn of the one let in meanwhile
		enter(100*time.Millisecond + 2*longestTurn)()
	})
}

func TestALongWaitForAdmissionIsRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		if _, err := make(admission).enter(t.Context()); refusal.CodeOf(err) != refusal.Unavailable {
			t.Errorf("got %v, want unavailable", err)
		}
	})
}
