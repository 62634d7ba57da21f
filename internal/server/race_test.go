package server_test

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
)

var exit = obj{"game": "exit"}

func TestFriendsRaceToAResultAndAgain(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		_, cs := w.gather(exit, "Ann", "Bo")
		ann, bo := cs[0], cs[1]
		var deals []string
		for round, game := range []string{"exit", "fourteen"} {
			ann.send(obj{"type": "settings", "game": game})
			bo.awaitRoom(func(r room) bool { return r.Game == game })
			startRace(ann, bo)
			opening := ann.position
			equal(t, "the same deal for both", bo.position, opening)

			bo.advance(3)
			ann.awaitProgress(bo.id, 46)
			ann.clear()
			bo.awaitProgress(ann.id, 0)
			bo.do("resign")

			result := ann.await("result")
			equal(t, "the result on the other node", bo.await("result").raw, result.raw)
			first, second := result.Standings[0], result.Standings[1]
			equal(t, "first", first, standing{
				PlayerID: ann.id, Name: "Ann", State: "cleared", Place: 1, Moves: 26, TimeMs: first.TimeMs, Unranked: first.Unranked,
				Score: 2600 + 1000 + 10*int((300_000-*first.TimeMs)/1000),
			})
			equal(t, "second", second, standing{
				PlayerID: bo.id, Name: "Bo", State: "resigned", Place: 2, BestLeft: 46, Moves: 4, Score: 300, Unranked: second.Unranked,
			})
			deal, err := engine.ParseDeal(result.DealCode)
			check(t, err)
			equal(t, "the cards of the deal code", deal.Position(), opening)
			equal(t, "difficulty", solver.Grade(opening), solver.Medium)
			deals = append(deals, result.DealCode)

			r := bo.awaitPhase("results")
			equal(t, "wins", r.Series.Tallies[0].RacesWon, round+1)
			equal(t, "ready after a race", r.member(ann.id).Ready, false)

			replay := answer[message](w.b, "GET", "/api/v1/races/"+result.RaceID, nil)
			equal(t, "stored standings", replay.Standings, result.Standings)
			equal(t, "moves in the log", []int{len(replay.Runs[0].Moves), len(replay.Runs[1].Moves)}, []int{26, 4})
			equal(t, "time of the last move", replay.Runs[0].Moves[25].AtMs, *first.TimeMs)
		}
		equal(t, "different deals", deals[0] != deals[1], true)
	})
}

func TestTheLastAckComesBeforeTheResult(t *testing.T) {
	onBothStores(t, func(w *world) {
		_, cs := w.race(exit, "Ann")
		ann := cs[0]
		for _, play := range ann.solution() {
			ann.send(ann.next("remove", play.Cards()...))
			ann.seq++
		}
		ann.await("result")
		heard := ann.all("")
		acks := slices.DeleteFunc(heard[:slices.IndexFunc(heard, func(m message) bool { return m.Type == "result" })],
			func(m message) bool { return m.Type != "ack" })
		equal(w.t, "acks before the result", len(acks), 26)
	})
}

func TestTheDealStaysSecretUntilTheStart(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		code, cs := w.gather(obj{"game": "exit", "public": true, "rated": false}, "Ann")
		ann := cs[0]
		ann.send(obj{"type": "start"})
		startsAt := time.Now().Add(5 * time.Second)
		r := ann.awaitPhase("countdown")
		equal(t, "the start", r.Race.StartsAt, startsAt.UnixMilli())

		watcher := w.b.join(guest{}, code, "")
		ann.raceID = r.Race.ID
		ann.refused(ann.next("hint"), "not_racing")
		ann = w.b.join(ann.guest, code, "")
		equal(t, "the race's route", w.b.call("GET", "/api/v1/races/"+r.Race.ID, nil).code(), "wrong_phase")
		time.Sleep(time.Until(startsAt) - time.Millisecond)
		var early strings.Builder
		for _, path := range []string{"/api/v1/rooms", "/api/v1/rooms/" + code, "/r/" + code} {
			early.Write(w.b.call("GET", path, nil).body)
		}
		for _, m := range slices.Concat(cs[0].all(""), ann.all(""), watcher.all("")) {
			early.WriteString(m.raw)
		}

		ann.awaitBoard()
		equal(t, "when the board came", time.Now().UnixMilli(), r.Race.StartsAt)
		ann.do("resign")
		_, seed, _ := strings.Cut(ann.await("result").DealCode, "-")
		for _, secret := range []string{seed, "piles"} {
			equal(t, secret+" was sent before the start", strings.Contains(early.String(), secret), false)
		}
	})
}

func TestARepeatedMoveIsAppliedOnce(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		code, cs := w.race(exit, "Ann")
		ann := cs[0]
		line := ann.solution()
		first := ann.next("remove", line[0].Cards()...)
		ann.play(line[:2]...)

		ann = w.b.join(ann.guest, code, "")
		ann.awaitBoard()
		ann.send(first)
		ack := ann.await("ack")
		equal(t, "seq and cards left in the second ack", []int{ack.Seq, ack.Left}, []int{1, 50})

		first["action"] = "undo"
		ann.refused(first, "bad_seq")
		equal(t, "cards left", ann.awaitBoard().Left, 48)
	})
}

func TestOneRefusalCausesOneRollback(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		_, cs := w.race(exit, "Ann")
		ann := cs[0]
		line, piles := ann.solution(), ann.position.Layout().Piles
		ann.send(ann.next("remove", piles[0][0], piles[1][0]))
		for _, play := range line[:3] {
			ann.seq++
			ann.send(ann.next("remove", play.Cards()...))
		}
		refusal := ann.await("error")
		equal(t, "the refusal", []any{refusal.Code, refusal.Seq}, []any{"illegal_move", 1})
		board := ann.awaitBoard()
		equal(t, "seq, epoch and cards left", []int{board.Seq, board.Epoch, board.Left}, []int{0, 1, 52})

		ann.advance(1)
		equal(t, "errors", len(ann.all("error")), 1)
	})
}

func TestRefusedMovesChangeNothing(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		code, cs := w.race(exit, "Ann")
		ann := cs[0]
		pair := ann.solution()[0].Cards()
		for _, c := range []struct {
			change obj
			code   string
		}{
			{obj{"seq": 2}, "bad_seq"},
			{obj{"seq": 0}, "bad_seq"},
			{obj{"seq": -1}, "bad_seq"},
			{obj{"raceId": "another"}, "not_racing"},
			{obj{"cards": nil}, "illegal_move"},
			{obj{"cards": pair[:1]}, "illegal_move"},
			{obj{"cards": []engine.Card{pair[0], pair[0]}}, "illegal_move"},
			{obj{"cards": []string{"ZZ", "AS"}}, "bad_message"},
			{obj{"action": "undo"}, "illegal_move"},
			{obj{"action": "rescue"}, "illegal_move"},
			{obj{"action": "play"}, "illegal_move"},
			{obj{"action": "win"}, "illegal_move"},
		} {
			move := ann.next("remove", pair...)
			maps.Copy(move, c.change)
			ann.refused(move, c.code)
			board := ann.awaitBoard()
			equal(t, "seq and cards left", []int{board.Seq, board.Left}, []int{0, 52})
		}

		move := ann.next("remove", pair...)
		w.b.join(w.b.guest("Late"), code, "").refused(move, "not_racing")
		w.b.join(guest{}, code, "").refused(move, "not_racing")
		w.b.join(ann.guest, code, "?watch=1").refused(move, "not_racing")
		ann.advance(1)
	})
}

func TestUndoAndRestart(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		_, cs := w.race(exit, "Ann")
		ann := cs[0]
		opening := ann.position
		ann.advance(4)
		before := ann.position
		ann.advance(1)
		equal(t, "piles after undo", ann.do("undo").Piles, before.Layout().Piles)
		equal(t, "piles after restart", ann.do("restart").Piles, opening.Layout().Piles)
		ann.do("resign")
		s := ann.await("result").Standings[0]
		equal(t, "best, moves and score", []int{s.BestLeft, s.Moves, s.Score}, []int{42, 8, 500 - 40})
	})
}

func TestAHintFreezesAndSurvivesAReload(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		code, cs := w.race(exit, "Ann")
		ack := cs[0].do("hint")
		equal(t, "freeze", ack.FrozenUntil-time.Now().UnixMilli(), 5000)

		cs[0].hangUp()
		time.Sleep(2 * time.Second)
		ann := w.b.join(cs[0].guest, code, "")
		board := ann.awaitBoard()
		equal(t, "freeze after a reload", board.FrozenUntil, ack.FrozenUntil)
		equal(t, "hint after a reload", board.Hint, ack.Hint)
		ann.refused(ann.next("remove", ack.Hint.Cards...), "frozen")
		ann.awaitBoard()

		time.Sleep(2900 * time.Millisecond)
		hinted, err := engine.NewPlay(engine.Remove, ack.Hint.Cards, 0)
		check(t, err)
		ann.play(hinted)
		equal(t, "when a slightly early move was taken", time.Now().UnixMilli(), ack.FrozenUntil)
		ann.clear()
		equal(t, "score", ann.await("result").Standings[0].Score, 2600+1000+2950-200)
	})
}

func TestRescueReturnsToTheLastWinnablePosition(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		code, cs := w.race(exit, "Ann")
		ann := cs[0]
		for _, freeze := range []int64{10_000, 20_000} {
			ann.play(ann.blunder()...)
			equal(t, "the hint at a dead end", ann.do("hint").Hint.Winnable, false)
			time.Sleep(5 * time.Second)
			ack := ann.do("rescue")
			equal(t, "freeze", ack.FrozenUntil-time.Now().UnixMilli(), freeze)

			ann = w.b.join(ann.guest, code, "")
			board := ann.awaitBoard()
			equal(t, "piles", board.Piles, ack.Piles)
			equal(t, "plays kept", len(board.Line), ack.Rescued.Kept)
			ann.solution()
			lost, err := ann.position.Apply(ack.Rescued.Mistake)
			check(t, err)
			verdict, err := solver.Solve(t.Context(), lost)
			check(t, err)
			equal(t, "the position after the mistake", verdict.Verdict, solver.Lost)

			time.Sleep(time.Duration(freeze) * time.Millisecond)
			ann.do("restart")
			ann = w.a.join(ann.guest, code, "")
			ann.awaitBoard()
		}
	})
}

func TestTheFirstClearStartsTheClosingTimer(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		_, cs := w.race(exit, "Ann", "Bo", "Cy", "Di")
		time.Sleep(20 * time.Second)
		cs[0].clear()
		closing := time.Now().Add(time.Minute).UnixMilli()
		cs[1].awaitRoom(func(r room) bool { return r.Race.EndsAt == closing })
		cs[1].advance(2)
		cs[2].advance(2)
		cs[2].do("undo")

		result := cs[3].await("result")
		equal(t, "when the race ended", time.Now().UnixMilli(), closing)
		var places []int
		var states []string
		for _, s := range result.Standings {
			places, states = append(places, s.Place), append(states, s.State)
		}
		equal(t, "places", places, []int{1, 2, 2, 4})
		equal(t, "states", states, []string{"cleared", "timed_out", "timed_out", "timed_out"})
		equal(t, "the winner's time", *result.Standings[0].TimeMs, 20_000)
		cs[1].refused(cs[1].next("undo"), "not_racing")
	})
}

func TestProgressIsGathered(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		_, cs := w.race(exit, "Ann", "Bo", "Cy")
		ann, bo := cs[0], cs[1]
		equal(t, "racers at the start", len(bo.await("progress").Racers), 3)
		began := time.Now()
		ann.advance(5)
		update := bo.await("progress")
		equal(t, "within 250 ms", time.Since(began) <= 250*time.Millisecond, true)
		equal(t, "racers in the update", len(update.Racers), 1)
		equal(t, "cards left", update.Racers[0].Left, 42)
	})
}

func TestANamedDealIsRacedOnceAndUnrated(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		game, err := engine.GameByID("exit")
		check(t, err)
		hopeless := game.Deal(0)
		for seed := uint64(1); ; seed++ {
			if s, _ := solver.Solve(t.Context(), hopeless.Position()); s.Verdict == solver.Lost {
				break
			}
			hopeless = game.Deal(seed)
		}
		_, cs := w.race(obj{"dealCode": strings.ToLower(hopeless.Code()), "rated": true}, "Ann", "Bo")
		ann, bo := cs[0], cs[1]
		r := bo.awaitPhase("racing")
		equal(t, "the room", []any{r.Game, r.DealCode, *r.DealWinnable, r.Race.Rated}, []any{"exit", hopeless.Code(), false, false})
		equal(t, "the deal", ann.position, hopeless.Position())

		ann.play(ann.blunder()...)
		contains(t, "the refusal", ann.refused(ann.next("rescue"), "illegal_move").Message, "cannot be cleared")
		ann.awaitBoard()
		ann.do("resign")
		bo.do("resign")
		equal(t, "the next race's deal", bo.awaitPhase("results").DealCode, "")
	})
}
