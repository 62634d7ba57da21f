package compat

import (
	"fmt"
	"net/http"
	"slices"
	"testing"

	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

func TestMain(m *testing.M) { redistest.Main(m) }

// latest is the number of the newest folder of testdata.
const latest = 1

func eachFormat(t *testing.T, test func(*testing.T, fixtures)) {
	t.Helper()
	t.Parallel()
	for format := 1; format <= latest; format++ {
		t.Run(fmt.Sprint("format ", format), func(t *testing.T) {
			t.Parallel()
			test(t, folderOf(format))
		})
	}
}

func TestTheEmbeddedStoreOpensWhole(t *testing.T) {
	eachFormat(t, func(t *testing.T, f fixtures) { opensWhole(t, f.embedded(t), f.recording(t, embeddedAnswers)) })
}

func TestRedisOpensWhole(t *testing.T) {
	eachFormat(t, func(t *testing.T, f fixtures) { opensWhole(t, f.redis(t), f.recording(t, redisAnswers)) })
}

func TestAnExportOpensWhole(t *testing.T) {
	eachFormat(t, func(t *testing.T, f fixtures) {
		opensWhole(t, f.imported(t, openRedis(t, redistest.Start(t))), f.recording(t, embeddedAnswers))
	})
}

func TestWhatIsKeptForGoodOpensYearsLater(t *testing.T) {
	eachFormat(t, func(t *testing.T, f fixtures) {
		r := f.recording(t, embeddedAnswers)
		s := serve(t, f.embedded(t), r.At.AddDate(10, 0, 0))
		for _, a := range r.Answers {
			if a.Lasting {
				s.confirm(a)
			}
		}
	})
}

// opensWhole checks every recorded answer, and then plays on.
func opensWhole(t *testing.T, st datedStore, r recording) {
	t.Helper()
	s := serve(t, st, r.At)
	for _, a := range r.Answers {
		s.confirm(a)
	}
	holds(t, "the next daily deal", s.dailyDeal(r.Cast.Gus), r.NextDaily)
	if t.Failed() {
		return
	}
	s.recount(r.Cast)
	s.finishSoloGame(r.Cast)
	s.finishRace(r.Cast)
	s.extendSeries(r.Cast)
	s.writesNoOtherKind()
}

// recount lifts bans, which folds players' statistics afresh from their histories.
func (s *site) recount(c cast) {
	for _, g := range []guest{c.Ann, c.Bob, c.Dee} {
		before := s.get("players/" + g.ID)
		s.post(operator, "admin/players/"+g.ID+"/ban", object{"banned": false})
		holds(s.t, "a recounted profile", s.get("players/"+g.ID), before)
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
