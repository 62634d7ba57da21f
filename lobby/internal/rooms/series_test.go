package rooms_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/impatience-race/impatience/lobby/internal/rooms"
	"github.com/impatience-race/impatience/match"
)

// finish counts a race that people finished in that order. Those in capitals cleared it.
func (e *evening) finish(order ...string) {
	e.races++
	result := match.Result{Spec: match.Spec{ID: strconv.Itoa(e.races), Rules: "exit/1"}}
	for i, id := range order {
		racer := match.Racer{ID: strings.ToLower(id), Name: strings.ToLower(id)}
		s := match.Standing{Racer: racer, Place: i + 1, State: match.Resigned}
		if id != racer.ID {
			s.State, s.Time = match.Cleared, time.Duration(e.races)*time.Minute
		}
		result.Spec.Racers, result.Standings = append(result.Spec.Racers, racer), append(result.Standings, s)
	}
	e.Race = &rooms.Race{Spec: result.Spec}
	e.Conclude(result)
	e.Conclude(result)
}

func (e *evening) scores() string {
	var rows []string
	for _, s := range e.Series.Scores {
		rows = append(rows, fmt.Sprint(s.Name, s.Points))
	}
	return strings.Join(rows, " ")
}

func TestASeriesGivesEveryRacerPoints(t *testing.T) {
	e := newEvening(false, 8)
	e.finish("A", "B", "c")
	same(t, "after one race", e.scores(), "a3 b2 c0")
	e.finish("C", "b", "d")
	same(t, "level on points and clears, by time", e.scores(), "a3 b3 c3 d0")
	e.finish("D", "c")
	e.finish("b", "a")
	same(t, "after four", e.scores(), "b4 a3 c3 d2")
	same(t, "the third race", e.Series.History[2], rooms.PastRace{RaceID: "3", Number: 3, Game: "exit", WinnerID: "d"})
}

func TestASeriesThatStrangersPassThroughStaysBounded(t *testing.T) {
	e := newEvening(false, 8)
	for race := range 30 {
		order := []string{"A"}
		for i := range 9 {
			order = append(order, fmt.Sprint("guest", race, "-", i))
		}
		e.finish(order...)
	}
	scores, history := e.Series.Scores, e.Series.History
	same(t, "the racers kept, and the leader's points", []int{len(scores), scores[0].Points}, []int{200, 300})
	same(t, "the last of the latest race is kept", slices.ContainsFunc(scores, func(s rooms.Score) bool { return s.ID == "guest29-8" }), true)
	same(t, "the races listed", []int{len(history), history[0].Number, history[19].Number}, []int{20, 11, 30})
}

func TestARenameReachesEveryNameInARoomAndNoCopyOfIt(t *testing.T) {
	e := newEvening(false, 8)
	e.finish("A", "b")
	names := func(r *rooms.Room) string {
		return r.OwnerName + r.Members[0].Name + r.Series.Wins[0].Name + r.Series.Scores[0].Name + r.Race.Spec.Name("a")
	}
	before := e.Clone()
	e.Rename("a", "z")
	same(t, "the room", names(e.Room), "zzzzz")
	same(t, "an earlier copy", names(before), "aaaaa")
	same(t, "shows someone who has left", []bool{e.Shows("b"), e.Shows("c")}, []bool{true, false})
}
