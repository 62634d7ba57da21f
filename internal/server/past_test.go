package server_test

import (
	"testing"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/replay/review"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
)

func TestOnlyAnUnfinishedRunIsContinuedEvenIfItsReviewWasStoredWithout(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		_, cs := w.race(exit, "Cleared", "Gave up")
		cs[1].advance(5)
		cs[1].do("resign")
		cs[0].clear()
		raceID := cs[0].await("result").RaceID
		reviews := store.Table[[]review.Run]{Records: w.open(), Format: keys.Review}
		_, err := reviews.Put(t.Context(), raceID, []review.Run{{PlayerID: cs[0].id}, {PlayerID: cs[1].id}}, 0)
		check(t, err)

		type continuation struct {
			Seq  int
			Line []engine.Play
		}
		runs := answer[struct {
			Runs []struct{ Continuation *continuation }
		}](w.b, "GET", "/api/v1/races/"+raceID+"/review", nil).Runs
		equal(t, "the cleared run's", runs[0].Continuation, nil)
		equal(t, "the unfinished run's", []int{runs[1].Continuation.Seq, len(runs[1].Continuation.Line)}, []int{5, 21})
		stored, _, err := reviews.Get(t.Context(), raceID)
		check(t, err)
		equal(t, "what is now stored", stored[1].Continuation.Line, runs[1].Continuation.Line)
	})
}

func TestAChallengeMarksAidedAndTooFastRunsOfADealSeenBefore(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		ann, bo, cy := w.a.guest("Ann"), w.a.guest("Bo"), w.a.guest("Cy")
		set := w.setTime(ann, 30*time.Second).RaceID
		rerun := obj{"ghost": obj{"raceId": set, "playerId": ann.id}}
		aided := w.a.alone(bo, "solo", rerun)
		aided.do("hint")
		time.Sleep(20 * time.Second)
		aided.clear()
		aided.await("result")
		hasty := w.a.alone(cy, "solo", rerun)
		hasty.clear()
		hasty.await("result")

		type marks struct{ Aided, TooFast bool }
		type sheet struct {
			Challenge marks
			Attempts  []marks
		}
		read := func(raceID string, g guest) sheet {
			return answer[sheet](w.b, "GET", "/api/v1/races/"+raceID+"/challenges/"+g.id, nil)
		}
		equal(t, "the fair run and its attempts", read(set, ann), sheet{Attempts: []marks{{Aided: true}}})
		equal(t, "the aided run", read(aided.raceID, bo).Challenge, marks{Aided: true})
		equal(t, "the hasty run", read(hasty.raceID, cy).Challenge, marks{TooFast: true})
		preview := func(raceID string, g guest) string {
			return string(w.b.call("GET", "/challenge/"+raceID+"/"+g.id, nil).body)
		}
		contains(t, "the aided run's link", preview(aided.raceID, bo), "aided by a hint or rescue")
		contains(t, "the hasty run's link", preview(hasty.raceID, cy), "too fast to be ranked")
	})
}

func TestHistoryGoesOnFromARaceWhateverHasBeenPlayedSince(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		ann := w.a.guest("Ann")
		var ids []string
		for range 4 {
			ids = append(ids, w.setTime(ann, time.Second).RaceID)
		}
		type race struct{ RaceID string }
		type history struct {
			Races      []race
			NextCursor *string
		}
		path := "/api/v1/players/" + ann.id + "/races?limit=1&cursor=1&before="
		equal(t, "a middle page", answer[history](w.b, "GET", path+ids[2], nil), history{[]race{{ids[1]}}, new("3")})
		equal(t, "the last page", answer[history](w.b, "GET", path+ids[1], nil), history{[]race{{ids[0]}}, nil})
		equal(t, "an unknown race", w.b.call("GET", path+ann.id, nil).code(), "not_found")
	})
}

func TestADailyThatEndsAfterMidnightKeepsItsDayInHistory(t *testing.T) {
	inFakeTime(t, func(w *world) {
		const day = 24 * time.Hour
		midnight := time.Now().Truncate(day).Add(day)
		w.passIdly(time.Until(midnight) - 10*time.Second)
		begun := time.Now().UTC().Format(time.DateOnly)
		ann := w.a.guest("Ann")
		c := w.a.alone(ann, "daily/exit", obj{})
		time.Sleep(20 * time.Second)
		c.clear()
		c.await("result")

		race := answer[struct {
			Races []struct {
				Day     string
				EndedAt int64
			}
		}](w.b, "GET", "/api/v1/players/"+ann.id+"/races", nil).Races[0]
		equal(w.t, "its day, and that it ended on the next", []any{race.Day, race.EndedAt > midnight.UnixMilli()}, []any{begun, true})
	})
}

func TestASharedLinkUnfurlsWithItsGame(t *testing.T) {
	inFakeTime(t, func(w *world) {
		contains(w.t, "the page", string(w.a.call("GET", "/daily?game=exit", nil).body), `/daily?game=exit"`)
	})
}
