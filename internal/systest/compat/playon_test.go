package compat

import (
	"net/http"
	"slices"
)

// recount lifts bans, which folds players' statistics afresh from their histories.
func (s *site) recount(c cast) {
	for _, g := range []guest{c.Ann, c.Bob, c.Dee} {
		before := at[any](s.get("players/"+g.ID), "stats")
		s.post(operator, "admin/players/"+g.ID+"/ban", object{"banned": false})
		holds(s.t, "recounted statistics", at[any](s.get("players/"+g.ID), "stats"), before)
	}
	holds(s.t, "the rating of a player whose ban is lifted",
		at[any](s.get("leaderboards/fourteen/rating?pin="+c.Dee.ID), "pinned", "value"), at[float64](s.stats(c.Dee, "fourteen"), "rating", "value"))
}

func (s *site) stats(g guest, game string) object {
	return at[object](s.get("players/"+g.ID), "stats", game)
}

// adds checks that play raises each of some statistics of a player by one, and
// adds one race to their history.
func (s *site) adds(g guest, game string, raised []string, play func()) {
	s.t.Helper()
	history := func() []any { return at[[]any](s.call(g, http.MethodGet, "me/data", nil), "races") }
	before, races := s.stats(g, game), history()
	play()
	after := s.stats(g, game)
	for _, name := range raised {
		holds(s.t, game+" "+name, after[name], at[float64](before, name)+1)
	}
	holds(s.t, "the history before a new race", history()[1:], races)
}

func (s *site) finishSoloGame(c cast) {
	s.adds(c.Ann, "nestor", []string{"played", "wins"}, func() {
		ann := s.join(c.Ann, s.room(c.Ann, "solo", object{"game": "nestor"})).takeBoard("nestor")
		if ann.seq == 0 {
			s.t.Fatal("the unfinished game has given way to a new one")
		}
		// A client sends its last move again if the old release stopped before the ack.
		ann.seq--
		ann.move(object{"action": "hint"})
		ann.clear()
		holds(s.t, "the solo game's standings", ann.result()["standings"],
			[]any{object{"state": "cleared", "moves": float64(ann.seq), "unranked": object{"code": "aided"}}})
	})
}

func (s *site) finishRace(c cast) {
	s.adds(c.Fay, "fourteen", []string{"played", "wins"}, func() {
		fay, gus := s.join(c.Fay, c.UnderWay).takeBoard("fourteen"), s.join(c.Gus, c.UnderWay).takeBoard("fourteen")
		gus.do("resign")
		fay.clear()
		holds(s.t, "the race's standings", fay.result()["standings"], []any{
			object{"playerId": c.Fay.ID, "state": "cleared", "moves": float64(fay.seq)},
			object{"playerId": c.Gus.ID, "state": "resigned", "moves": float64(gus.seq)},
		})
	})
}

func (s *site) extendSeries(c cast) {
	held := func() float64 { return at[float64](s.get("rooms/"+c.Series), "room", "series", "raceCount") }
	races, before := held(), s.stats(c.Bob, "exit")
	var change float64
	s.adds(c.Bob, "exit", []string{"played", "wins", "victories"}, func() {
		ann, bob := s.join(c.Ann, c.Series), s.join(c.Bob, c.Series)
		start("exit", ann, bob)
		ann.do("resign")
		bob.clear()
		change = at[float64](at[[]any](bob.result(), "standings")[0], "rating", "change")
	})
	holds(s.t, "the races in the series", held(), races+1)

	rating := at[float64](before, "rating", "value") + change
	holds(s.t, "the ratings so far", s.stats(c.Bob, "exit")["ratingHistory"], append(slices.Clip(at[[]any](before, "ratingHistory")), object{"value": rating}))
	holds(s.t, "the rating on the board", at[any](s.get("leaderboards/exit/rating?pin="+c.Bob.ID), "pinned", "value"), rating)
}

// table checks a cup's state, and its entrants' places and points in order.
func (s *site) table(cup, state string, rows ...any) {
	s.t.Helper()
	got := s.get("cups/" + cup)
	holds(s.t, "the table of "+at[string](got, "cup", "title"), got, object{"cup": object{"state": state}, "standings": rows})
}

func row(g guest, place, points float64) object {
	return object{"player": object{"id": g.ID}, "place": place, "points": points}
}

func (s *site) finishLiveCup(c cupCast) {
	code := s.cupRoom(c.Live)
	hal, ivy := s.join(c.Hal, code), s.join(c.Ivy, code)
	hal.startRound(2, "nestor", ivy)
	hal.advance(1)
	hal.do("resign")
	ivy.do("resign")
	hal.result()
	s.table(c.Live, "finished", row(c.Ivy, 1, 2), row(c.Hal, 2, 1))
}

func (s *site) finishTeamCup(c cupCast) {
	ivy := s.attemptRound(c.Ivy, c.Teams, 1, "exit")
	if ivy.seq == 0 {
		s.t.Fatal("the unfinished attempt has given way to a new one")
	}
	ivy.clear()
	ivy.result()
	s.reach(at[float64](s.get("cups/"+c.Teams), "cup", "endsAt"))
	s.table(c.Teams, "finished", row(c.Hal, 1, 3), row(c.Ivy, 2, 2), object{"player": object{"name": "Deleted player"}, "points": 0.0})
}

func (s *site) finishDuel(c cupCast) {
	ivy := s.attemptRound(c.Ivy, c.Duel, 1, "exit")
	ivy.do("resign")
	ivy.result()
	s.table(c.Duel, "finished", row(c.Hal, 1, 1), row(c.Ivy, 2, 0))
}

// repeatCup reads no cup once it is due, which leaves it to the stored job to make the next.
func (s *site) repeatCup(c cupCast) {
	season := func() any { return s.get("series/" + c.League) }
	before := season()
	s.reach(at[float64](s.get("cups/"+at[string](before, "series", "currentId")), "cup", "endsAt"))
	s.until("the next cup of the series", func() bool { return len(at[[]any](season(), "cups")) > len(at[[]any](before, "cups")) })
	holds(s.t, "the season's table", at[any](season(), "standings"), at[any](before, "standings"))
}
