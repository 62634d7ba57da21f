package server_test

import (
	"testing"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/games/rulebook"
)

// inEachRelatedGame runs a test once for each game that is not a main one.
func inEachRelatedGame(t *testing.T, test func(*world, *engine.Game)) {
	t.Helper()
	for _, game := range engine.Games() {
		if !rulebook.Of(game).Main {
			t.Run(game.ID(), func(t *testing.T) { inFakeTime(t, func(w *world) { test(w, game) }) })
		}
	}
}

// winnableDeal returns a deal that a test can name, which spares it the grading.
func winnableDeal(t *testing.T, game *engine.Game) string {
	t.Helper()
	for seed := uint64(1); ; seed++ {
		if deal := game.Deal(seed); verdictAfter(t, deal.Position()) == solver.Winnable {
			return deal.Code()
		}
	}
}

func TestARelatedGameIsRacedWatchedAndReviewed(t *testing.T) {
	inEachRelatedGame(t, func(w *world, game *engine.Game) {
		t := w.t
		code, cs := w.gather(obj{"dealCode": winnableDeal(t, game)}, "Ann")
		ann := cs[0]
		ann.send(obj{"type": "add_bot", "level": "expert"})
		ann.awaitRoom(func(r room) bool { return len(r.Members) == 2 })
		startRace(ann)
		opening := ann.position
		equal(t, "what a watcher sees", w.b.join(guest{}, code, "").await("boards").Boards[0].Layout, opening.Layout())

		hint := ann.do("hint").Hint
		play, err := engine.NewPlay(hint.Action, hint.Cards, hint.To)
		check(t, err)
		equal(t, "the verdict after the hint", verdictAfter(t, opening, play), solver.Winnable)
		time.Sleep(5 * time.Second)

		var mistakes []engine.Play
		if !rulebook.Of(game).Grading.Sprint {
			line := ann.blunder()
			ann.play(line...)
			rescued := ann.do("rescue").Rescued
			equal(t, "the verdict where the rescue leads", verdictAfter(t, opening, line[:rescued.Kept]...), solver.Winnable)
			equal(t, "the verdict after the mistake", verdictAfter(t, opening, line[:rescued.Kept+1]...), solver.Lost)
			mistakes = append(mistakes, rescued.Mistake)
			time.Sleep(10 * time.Second)
		}
		ann = w.b.join(ann.guest, code, "")
		ann.awaitBoard()
		ann.clear()
		ann.send(obj{"type": "skip"})

		result := ann.await("result")
		equal(t, "the winner", result.Standings[0].PlayerID, ann.id)
		var found []engine.Play
		for _, m := range answer[message](w.a, "GET", "/api/v1/races/"+result.RaceID+"/review", nil).Runs[0].Mistakes {
			found = append(found, m.Play)
		}
		equal(t, "the mistakes in the review", found, mistakes)
	})
}

func TestARelatedGameHasADailyAndItsBoards(t *testing.T) {
	inEachRelatedGame(t, func(w *world, game *engine.Game) {
		ann := w.a.alone(w.a.guest("Ann"), "daily/"+game.ID(), nil)
		equal(w.t, "the daily's difficulty", solver.Grade(ann.position), solver.Medium)
		time.Sleep(2 * time.Minute)
		ann = w.b.alone(ann.guest, "daily/"+game.ID(), nil)
		ann.clear()
		ann.await("result")
		time.Sleep(time.Second)
		for _, board := range []string{"daily", "fastest"} {
			equal(w.t, "the "+board+" board", namesOn(w.a.board(game.ID()+"/"+board)), []string{"Ann"})
		}
		equal(w.t, "wins", w.a.stats(ann.guest, game.ID()).Wins, 1)
	})
}

func TestAShiftMustSayWhereTo(t *testing.T) {
	inFakeTime(t, func(w *world) {
		_, cs := w.race(obj{"dealCode": "baroness-7K3M9QX2AB4D"}, "Ann")
		ann := cs[0]
		refusal := ann.refused(ann.next("shift", ann.position.Layout().Piles[0]...), "illegal_move")
		contains(w.t, "the refusal", refusal.raw, `needs \"to\"`)
	})
}

func TestNothingIsClaimedOfADealThatTheSolverCannotDecide(t *testing.T) {
	inFakeTime(t, func(w *world) {
		_, cs := w.gather(obj{"dealCode": "baroness-00000000085P"}, "Ann")
		ann := cs[0]
		contains(w.t, "the room", ann.await("room").raw, `"dealWinnable":null`)
		startRace(ann)
		contains(w.t, "the hint", ann.do("hint").raw, `"hint":{"winnable":null}`)
	})
}
