package server_test

import (
	"encoding/json"
	"slices"
	"testing"
	"time"
)

// racingBots has Ann press Play now on an empty site, and make some moves against the bots.
func (w *world) racingBots() (string, *client) {
	w.t.Helper()
	code, ann := w.a.playNow("Ann", "exit")
	ann.awaitBoard()
	ann.advance(2)
	return code, ann
}

// arrives has Bo press Play now on the other node, and waits until Ann has been told.
func (w *world) arrives(code string, ann *client) *client {
	w.t.Helper()
	joined, bo := w.b.playNow("Bo", "exit")
	equal(w.t, "Bo's room", joined, code)
	ann.awaitRoom(func(r room) bool { m := r.member(bo.id); return m.Online && m.Ready })
	return bo
}

// raceEachOther checks that the next board of each is of one rated race with no bots.
func raceEachOther(ann, bo *client) {
	ann.t.Helper()
	equal(ann.t, "the race", ann.awaitBoard().RaceID, bo.awaitBoard().RaceID)
	race := bo.awaitPhase("racing").Race
	equal(ann.t, "racers, and whether it is rated", []any{len(race.Racers), race.Rated}, []any{2, true})
}

func (n *node) played(g guest) int {
	n.t.Helper()
	return answer[struct {
		Stats map[string]struct{ Played int }
	}](n, "GET", "/api/v1/players/"+g.id, nil).Stats["exit"].Played
}

func since(start time.Time) time.Duration { return time.Since(start).Round(time.Second) }

func TestPlayNowWaitsForRivalsOnlyIfSomeoneElseIsOnline(t *testing.T) {
	inFakeTime(t, func(w *world) {
		w.b.connect(w.b.guest("Browsing"), "/api/v1/live")
		time.Sleep(time.Second)
		pressed := time.Now()
		_, ann := w.a.playNow("Ann", "exit")
		ann.awaitBoard()
		equal(w.t, "the wait", since(pressed), 13*time.Second)
	})
}

func TestSwitchingToAPersonCostsNothing(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		code, ann := w.racingBots()
		ann.refused(obj{"type": "switch"}, "wrong_phase")
		bo := w.arrives(code, ann)
		bo.refused(obj{"type": "switch"}, "wrong_phase")

		switched := time.Now()
		ann.send(obj{"type": "switch"})
		raceEachOther(ann, bo)
		if w.redis == nil {
			equal(t, "the wait", since(switched), w.config.Countdown)
		}
		equal(t, "races in Ann's statistics", w.b.played(ann.guest), 0)
		equal(t, "races in the series", w.b.getRoom(code).Series.RaceCount, 0)
	})
}

func TestFinishingFirstKeepsTheResultAndMeetsInTheNextRace(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		code, ann := w.racingBots()
		time.Sleep(20 * time.Second)
		bo := w.arrives(code, ann)
		ann.clear()
		cleared := time.Now()
		equal(t, "the winner", ann.await("result").Standings[0].PlayerID, ann.id)
		equal(t, "Bo does not wait for the bots", since(cleared) <= 2*time.Second, true)
		equal(t, "races in Ann's statistics", w.b.played(ann.guest), 1)

		time.Sleep(15 * time.Second)
		asked := time.Now()
		ann.ready()
		raceEachOther(ann, bo)
		equal(t, "the wait", since(asked), w.config.Countdown)
	})
}

func TestSomeoneWhoStaysAtTheirResultsCanQueueForTheRaceAfter(t *testing.T) {
	inFakeTime(t, func(w *world) {
		code, ann := w.racingBots()
		ann.do("resign")
		ann.send(obj{"type": "skip"})
		ann.awaitPhase("results")
		time.Sleep(10 * time.Minute)
		pressed := time.Now()
		bo := w.arrives(code, ann)
		bo.awaitBoard()
		equal(w.t, "Bo's wait for bots", since(pressed), 25*time.Second)

		ann.ready()
		bo.awaitRoom(func(r room) bool { return r.member(ann.id).Ready })
		bo.send(obj{"type": "switch"})
		raceEachOther(ann, bo)
	})
}

func TestArrivingInTheCountdownReplacesTheBots(t *testing.T) {
	inFakeTime(t, func(w *world) {
		_, ann := w.a.playNow("Ann", "exit")
		ann.awaitPhase("countdown")
		_, bo := w.b.playNow("Bo", "exit")
		raceEachOther(ann, bo)
		equal(w.t, "races in Ann's statistics", w.b.played(ann.guest), 0)
	})
}

func TestPressingPlayNowAgainGoesToWhoeverWaits(t *testing.T) {
	t.Run("in the same room", func(t *testing.T) {
		inFakeTime(t, func(w *world) {
			code, ann := w.racingBots()
			time.Sleep(10 * time.Second)
			bo := w.arrives(code, ann)
			equal(w.t, "the room", w.a.quickMatch(ann.guest, "exit"), code)
			raceEachOther(ann, bo)
		})
	})
	t.Run("in another", func(t *testing.T) {
		inFakeTime(t, func(w *world) {
			_, ann := w.racingBots()
			time.Sleep(61 * time.Second)
			other, bo := w.b.playNow("Bo", "exit")
			bo.awaitBoard()
			ann.do("resign")
			ann.send(obj{"type": "skip"})
			ann.awaitPhase("results")
			equal(w.t, "the room", w.a.quickMatch(ann.guest, "exit"), other)
		})
	})
}

func TestARetryFindsTheRaceThatBeganWithoutThePlayer(t *testing.T) {
	inFakeTime(t, func(w *world) {
		code, ann := w.a.playNow("Ann", "exit")
		bo := w.b.guest("Bo")
		w.b.quickMatch(bo, "exit")
		ann.send(obj{"type": "start"})
		ann.awaitBoard()
		equal(w.t, "the room", w.a.quickMatch(bo, "exit"), code)
		equal(w.t, "the race", w.a.join(bo, code, "").awaitBoard().RaceID, ann.raceID)
	})
}

func TestNobodyWaitsLongForARacerWhoHasGone(t *testing.T) {
	for name, c := range map[string]struct {
		goes   func(*client)
		within time.Duration
		played int
	}{
		"left":    {func(c *client) { c.send(obj{"type": "leave"}) }, 15 * time.Second, 1},
		"offline": {(*client).hangUp, 45 * time.Second, 0},
	} {
		t.Run(name, func(t *testing.T) {
			inFakeTime(t, func(w *world) {
				code, ann := w.racingBots()
				bo := w.arrives(code, ann)
				went := time.Now()
				c.goes(ann)
				bo.awaitBoard()
				equal(w.t, "Bo has cards in time", since(went) <= c.within, true)
				equal(w.t, "races in Ann's statistics", w.b.played(ann.guest), c.played)
			})
		})
	}
}

func TestQuickMatchPassesOverRoomsThatWouldDisappoint(t *testing.T) {
	for name, open := range map[string]func(*world, guest) string{
		"a 30 s limit":         withTerms(obj{"timeLimitS": 30}),
		"a 10 s finish window": withTerms(obj{"finishWindowS": 10}),
		"two seats":            withTerms(obj{"seats": 2}),
		"only the host starts": withTerms(obj{"hostStarts": true}),
		"an idle host": func(w *world, _ guest) string {
			code, cs := w.race(obj{"game": "exit", "public": true, "timeLimitS": 30}, "Idle")
			cs[0].await("result")
			cs[0].send(obj{"type": "settings", "timeLimitS": 300})
			return code
		},
		"a racer who has stopped moving": func(w *world, _ guest) string {
			code, _ := w.race(publicExit, "Away")
			time.Sleep(time.Minute)
			return code
		},
		"a racer who is offline": func(w *world, _ guest) string {
			code, ann := w.racingBots()
			ann.hangUp()
			return code
		},
		"someone whom the player blocks": func(w *world, bo guest) string {
			code, ann := w.racingBots()
			equal(w.t, "blocking", w.a.call("PUT", "/api/v1/me/blocks/"+ann.id, nil, bo.auth()...).status, 204)
			return code
		},
		"someone who blocks the player": func(w *world, bo guest) string {
			ann := w.a.guest("Ann")
			equal(w.t, "blocking", w.a.call("PUT", "/api/v1/me/blocks/"+bo.id, nil, ann.auth()...).status, 204)
			return w.a.quickMatch(ann, "exit")
		},
	} {
		t.Run(name, func(t *testing.T) {
			inFakeTime(t, func(w *world) {
				bo := w.b.guest("Bo")
				code := open(w, bo)
				time.Sleep(time.Second)
				equal(w.t, "listed", w.b.listRooms(""), []string{code})
				equal(w.t, "chosen", w.b.quickMatch(bo, "exit") == code, false)
			})
		})
	}
}

func withTerms(terms obj) func(*world, guest) string {
	return func(w *world, _ guest) string {
		terms["game"], terms["public"] = "exit", true
		code, _ := w.gather(terms, "Host")
		return code
	}
}

func TestBotsFinishWhenTheLastPersonGoes(t *testing.T) {
	for name, c := range map[string]struct {
		goes   func(*client)
		played int
	}{
		"leaving in the countdown": {func(c *client) { c.awaitPhase("countdown"); c.send(obj{"type": "leave"}) }, 0},
		"leaving in the race":      {func(c *client) { c.awaitBoard(); c.send(obj{"type": "leave"}) }, 1},
		"closing a finished run":   {func(c *client) { c.awaitBoard(); c.do("resign"); c.hangUp() }, 1},
	} {
		t.Run(name, func(t *testing.T) {
			inFakeTime(t, func(w *world) {
				code, ann := w.a.playNow("Ann", "exit")
				c.goes(ann)
				time.Sleep(100 * time.Millisecond)
				equal(w.t, "the phase", w.b.getRoom(code).Phase, "results")
				equal(w.t, "races in Ann's statistics", w.b.played(ann.guest), c.played)
				if w.b.getRoom(code).member(ann.id).Name != "" {
					time.Sleep(5 * time.Second) // she may only be reloading
				}
				equal(w.t, "the list", w.b.listRooms(""), []string{})
			})
		})
	}
}

func TestAWarmUpKeepsTheSeatAndCostsNothingToLeave(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		code, ann := w.racingBots()
		route := "/api/v1/rooms/" + code + "/warm-up"
		equal(t, "for the racer", w.a.call("POST", route, nil, ann.auth()...).code(), "wrong_phase")
		bo := w.arrives(code, ann)

		pressed := time.Now()
		warm := w.b.join(bo.guest, answer[message](w.b, "POST", route, nil, bo.auth()...).Room.Code, "")
		warm.awaitBoard()
		equal(t, "the wait", since(pressed), 3*time.Second)
		equal(t, "bots", bots(warm.awaitPhase("racing").Race.Racers), 3)
		equal(t, "the list", w.b.listRooms(""), []string{code})
		warm.advance(3)

		ann.send(obj{"type": "switch"})
		bo.awaitPhase("countdown")
		warm.send(obj{"type": "leave"})
		raceEachOther(ann, bo)
		equal(t, "the warm-up is over", w.a.call("GET", "/api/v1/races/"+warm.raceID, nil).status, 200)
		equal(t, "races in Bo's statistics", w.b.played(bo.guest), 0)
	})
}

func TestJoiningFromTheListHoldsTheStart(t *testing.T) {
	for name, c := range map[string]struct {
		learning bool
		then     func(*client)
		starts   time.Duration
	}{
		"while they connect": {false, func(*client) {}, 6 * time.Second},
		"through the guide":  {true, func(c *client) { time.Sleep(20 * time.Second); c.ready() }, 26 * time.Second},
		"but not for ever":   {true, func(*client) {}, 45 * time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			inFakeTime(t, func(w *world) {
				code, cs := w.gather(publicExit, "Ann", "Bo")
				cs[0].ready()
				cs[1].ready()
				time.Sleep(9 * time.Second)
				pressed, g := time.Now(), w.b.guest("Cy")
				seat := answer[message](w.b, "POST", "/api/v1/rooms/"+code+"/seat", obj{"learning": c.learning}, g.auth()...)
				equal(w.t, "ready", seat.Room.member(g.id).Ready, true)
				time.Sleep(6 * time.Second)
				cy := w.b.join(g, code, "")
				c.then(cy)
				equal(w.t, "racers", len(cy.awaitPhase("countdown").Race.Racers), 3)
				equal(w.t, "the countdown began after", since(pressed), c.starts)
			})
		})
	}
}

func TestASeatIsRefusedWithItsReason(t *testing.T) {
	inFakeTime(t, func(w *world) {
		private, _ := w.gather(exit, "Ann")
		full, _ := w.gather(obj{"game": "exit", "public": true, "seats": 1}, "Ann")
		cy := w.b.guest("Cy")
		for code, want := range map[string]string{private: "forbidden", full: "room_full", "ZZZZZZ": "not_found"} {
			equal(w.t, "a seat", w.b.call("POST", "/api/v1/rooms/"+code+"/seat", nil, cy.auth()...).code(), want)
		}
	})
}

func TestActivityIsLiveAcrossNodes(t *testing.T) {
	inFakeTime(t, func(w *world) {
		type seeker struct{ PlayerID, Game, RoomCode string }
		type activity struct {
			Online, Waiting int
			Seekers         []seeker
		}
		live := w.b.connect(guest{}, "/api/v1/live")
		live.send(obj{"type": "subscribe", "topic": "activity"})
		becomes := func(want activity) {
			w.t.Helper()
			time.Sleep(time.Second)
			heard := live.all("activity")
			equal(w.t, "the route", answer[activity](w.a, "GET", "/api/v1/activity", nil), want)
			var last activity
			check(w.t, json.Unmarshal([]byte(heard[len(heard)-1].raw), &last))
			equal(w.t, "the topic", last, want)
		}
		becomes(activity{Seekers: []seeker{}})

		w.gather(exit, "In a private room")
		code, ann := w.racingBots()
		seekers := []seeker{{ann.id, "exit", code}}
		becomes(activity{2, 1, seekers})

		bo := w.arrives(code, ann)
		becomes(activity{3, 2, slices.Concat(seekers, []seeker{{bo.id, "exit", code}})})

		ann.send(obj{"type": "switch"})
		raceEachOther(ann, bo)
		becomes(activity{3, 0, []seeker{}})
	})
}
