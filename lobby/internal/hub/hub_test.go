package hub_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/store/testbed"
	"github.com/impatience-race/impatience/lobby/internal/hub"
)

func TestANewcomerIsSentEverythingInOrder(t *testing.T) {
	inFakeTime(t, func(s *site) {
		ann, _ := s.race()
		ann.send(`{"type":"say","text":"Good luck"}`)
		equal(s.t, "a racer's new tab", s.join(s.b, "ann", "3").read(), "room board chat progress")
		equal(s.t, "a stranger", s.join(s.b, "", "").read(), "room chat progress boards")
	})
}

func TestNoCardsAreSentBeforeTheStart(t *testing.T) {
	inFakeTime(t, func(s *site) {
		ann := s.join(s.a, "ann", "1")
		ann.send(`{"type":"start"}`)
		again := s.join(s.b, "ann", "2")
		time.Sleep(time.Until(time.UnixMilli(again.sees().Race.StartsAt)) - time.Millisecond)
		equal(s.t, "a millisecond before", again.read("room"), "")
		settle()
		equal(s.t, "at the start", again.read(), "room board progress")
	})
}

func TestAChangeReachesAnotherNodeWithOrWithoutItsNotice(t *testing.T) {
	inFakeTime(t, func(s *site) {
		ann, bo := s.join(s.a, "ann", "1"), s.join(s.b, "bo", "2")
		ann.send(`{"type":"settings","seats":5}`)
		equal(s.t, "by notice", bo.sees().Seats, 5)
		s.b.store.Deaf.Store(true)
		ann.send(`{"type":"settings","seats":4}`)
		equal(s.t, "with the notice lost", bo.sees().Seats, 5)
		time.Sleep(2 * time.Second)
		equal(s.t, "by polling", bo.sees().Seats, 4)
	})
}

func TestALineOfChatArrivesThoughItsNoticeIsLost(t *testing.T) {
	inFakeTime(t, func(s *site) {
		ann, bo := s.join(s.a, "ann", "1"), s.join(s.b, "bo", "2")
		time.Sleep(3 * time.Second)
		s.b.store.Deaf.Store(true)
		ann.send(`{"type":"say","text":"Good luck"}`)
		equal(s.t, "with the notice lost", bo.read("room"), "")
		time.Sleep(6 * time.Second)
		equal(s.t, "by polling", bo.read("room"), "chat")
	})
}

func TestAPlayerHasOneConnection(t *testing.T) {
	inFakeTime(t, func(s *site) {
		first, second := s.join(s.a, "ann", "1"), s.join(s.b, "ann", "1")
		equal(s.t, "after the same tab reconnects", first.closeCode(), wire.CloseReplaced.Code)
		third := s.join(s.a, "ann", "2")
		equal(s.t, "after another tab opens", second.closeCode(), wire.CloseMoved.Code)
		equal(s.t, "the latest", third.closeCode(), 0)
	})
}

func TestTheLastToLeaveIsTakenOfflineEvenThroughAnOutage(t *testing.T) {
	inFakeTime(t, func(s *site) {
		ann := s.join(s.a, "ann", "1")
		s.a.store.BreakWrites(func(string) error { return testbed.ErrAway })
		ann.leave()
		time.Sleep(time.Second)
		equal(s.t, "online during the outage", s.stored().Member("ann").Online(), true)
		s.a.store.BreakWrites(nil)
		time.Sleep(time.Second)
		equal(s.t, "online after it", s.stored().Member("ann").Online(), false)
	})
}

func TestWatchersAreLimitedAndRacersAreNot(t *testing.T) {
	inFakeTime(t, func(s *site) {
		s.join(s.a, "", "")
		s.join(s.a, "", "")
		_, err := s.connect(s.a, s.code, hub.Visitor{})
		equal(s.t, "a third watcher", refusal.CodeOf(err), refusal.RoomFull)
		equal(s.t, "the audience that a racer sees", s.join(s.a, "bo", "1").sees().Audience, 2)
	})
}

func TestAFailedMoveIsKeptAndItsCauseIsTold(t *testing.T) {
	for name, c := range map[string]struct {
		err     error
		counter string
	}{
		"the store is away": {testbed.ErrAway, "store_errors_total"},
		"a bug":             {errors.New("a bug"), "internal_errors_total"},
	} {
		t.Run(name, func(t *testing.T) {
			inFakeTime(t, func(s *site) {
				ann, _ := s.race()
				s.a.store.BreakWrites(func(string) error { return c.err })
				ann.move(1, "restart")
				s.a.store.BreakWrites(nil)
				ann.move(2, "restart")
				ann.move(1, "restart")
				ann.move(2, "restart")
				equal(s.t, "the answers", ann.read("progress"), "unavailable unavailable ack ack")
				equal(s.t, c.counter, s.a.log.Count(c.counter), 1)
				equal(s.t, "all errors", s.a.log.Count("store_errors_total")+s.a.log.Count("internal_errors_total"), 1)
				equal(s.t, "lines with the race and the cause", s.a.log.Logged(ann.sees().Race.ID, c.err.Error()), 1)
			})
		})
	}
}

func TestAFailedCommandIsNotBlamedOnTheStore(t *testing.T) {
	inFakeTime(t, func(s *site) {
		ann := s.join(s.a, "ann", "1")
		s.a.store.BreakWrites(func(string) error { return errors.New("a bug") })
		ann.send(`{"type":"ready","ready":true}`)
		s.a.store.BreakWrites(nil)
		equal(s.t, "the answer", ann.read("room"), "internal")
		equal(s.t, "lines with the context", s.a.log.Logged("room="+s.code, "type=ready", "write room/"+s.code+": a bug"), 1)
	})
}

func TestAPanicCostsOneRoomAReconnection(t *testing.T) {
	inFakeTime(t, func(s *site) {
		bystander, err := s.connect(s.a, s.newRoom(), visitor("ann", "9"))
		s.check(err)
		ann, bo := s.race()
		ann.move(1, "restart")
		s.a.store.BreakWrites(func(string) error {
			s.a.store.BreakWrites(nil)
			panic("a bug")
		})
		ann.send(`{"type":"settings","title":"Friday"}`)
		equal(s.t, "the close code", ann.closeCode(), wire.CloseFault.Code)
		equal(s.t, "lines with the room and the stack", s.a.log.Logged("room="+s.code, "a bug", "commands.go"), 1)
		equal(s.t, "Ann is online", bo.sees().Members[0].Online, false)
		ann.leave()

		bystander.send(`{"type":"settings","seats":3}`)
		equal(s.t, "another room on that node", bystander.sees().Seats, 3)
		ann = s.join(s.a, "ann", "1")
		ann.move(2, "restart")
		equal(s.t, "back in the race", ann.read("progress", "room"), "board ack")
	})
}

func TestARacerWhoLeavesIsResignedAndTheLastAckPrecedesTheResult(t *testing.T) {
	inFakeTime(t, func(s *site) {
		ann, bo := s.race()
		bo.send(`{"type":"leave"}`)
		ann.move(1, "resign")
		equal(s.t, "the messages", ann.read("progress", "boards", "room"), "ack result")
		equal(s.t, "the phase", ann.sees().Phase, "results")
	})
}

func TestAConclusionThatTheStoreLosesIsMadeAgainAndCountsOnce(t *testing.T) {
	inFakeTime(t, func(s *site) {
		ann, bo := s.race()
		key := keys.Room.Prefix + s.code
		racing, err := store.Get(s.t.Context(), s.a.store, key)
		s.check(err)
		ann.move(1, "resign")
		bo.move(1, "resign")
		over, err := store.Get(s.t.Context(), s.a.store, key)
		s.check(err)
		_, err = s.a.store.Put(s.t.Context(), key, racing.Value, over.Version, 0)
		s.check(err)

		time.Sleep(3 * time.Second)
		equal(s.t, "the race is over", s.stored().Race.Over, true)
		equal(s.t, "races in the series", s.stored().Series.Races, 1)
		equal(s.t, "results sent", ann.read("progress", "boards", "room", "ack"), "result")
	})
}

func TestARoomKeepsWhatANewerReleaseStoredInIt(t *testing.T) {
	inFakeTime(t, func(s *site) {
		type object = map[string]any
		raw := store.Table[object]{Records: s.a.store, Format: keys.Room}
		_, _, err := raw.Update(s.t.Context(), s.code, func(room *object, _ bool) error {
			(*room)["ownerId"] = "ann"
			(*room)["settings"].(object)["finishWindow"] = 90
			(*room)["members"].([]any)[0].(object)["handicap"] = 10
			return nil
		})
		s.check(err)
		ann, bo := s.race()
		ann.move(1, "resign")
		bo.move(1, "resign")
		ann.send(`{"type":"settings","game":"exit"}`)

		room, _, err := raw.Get(s.t.Context(), s.code)
		s.check(err)
		settings, members := room["settings"].(object), room["members"].([]any)
		got := fmt.Sprintln(room["ownerId"], settings["game"], settings["finishWindow"], members[0].(object)["handicap"], members[1].(object)["handicap"])
		equal(s.t, "the fields", got, "ann exit 90 10 <nil>\n")
	})
}
