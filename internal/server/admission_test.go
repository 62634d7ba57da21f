package server

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

func admissionOf(turns int) *admission {
	a := newAdmission()
	a.free = turns
	return a
}

func TestAdmissionTakesTurnsAndNoTurnLastsForEver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		e, began := admissionOf(1), time.Now()
		enter := func(want time.Duration) func() {
			t.Helper()
			leave, err := e.enter(t.Context(), "room")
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
		a := admissionOf(0)
		if _, err := a.enter(t.Context(), "room"); refusal.CodeOf(err) != refusal.Unavailable {
			t.Errorf("got %v, want unavailable", err)
		}
		a.passTurn()
		if a.free != 1 || len(a.lastFor) != 0 {
			t.Errorf("the one refused is still waiting: %d turns are free", a.free)
		}
	})
}

func TestThoseForOneRoomWaitTogetherUpToALimit(t *testing.T) {
	crowd := strings.Repeat("a", maxParty)
	for arrivals, want := range map[string]string{"abcabca": "aaabbcc", "ab" + crowd: crowd + "ba"} {
		synctest.Test(t, func(t *testing.T) {
			a, entered := admissionOf(0), ""
			for room := range strings.SplitSeq(arrivals, "") {
				go func() {
					if leave, err := a.enter(t.Context(), room); err == nil {
						entered += room
						leave()
					}
				}()
				synctest.Wait()
			}
			a.passTurn()
			synctest.Wait()
			if entered != want {
				t.Errorf("%s entered as %s, want %s", arrivals, entered, want)
			}
		})
	}
}
