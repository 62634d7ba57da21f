package hub_test

import (
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
)

func TestARenameWithNoNoticeIsCaughtUpWith(t *testing.T) {
	inFakeTime(t, func(s *site) {
		bo := s.join(s.b, "bo", "2")
		time.Sleep(time.Minute)
		players := store.Table[map[string]string]{Records: s.a.store, Format: keys.Player}
		_, _, err := players.Update(s.t.Context(), "ann", func(rec *map[string]string, _ bool) error {
			(*rec)["name"] = "Annie"
			return nil
		})
		s.check(err)
		time.Sleep(6 * time.Second)
		settle()
		equal(s.t, "the name of the owner, who is away", *bo.sees().OwnerName, "Annie")
	})
}

// catchingUp is a store that tells each subscriber to catch up at once, as Redis may.
type catchingUp struct{ store.Store }

func (c catchingUp) Subscribe(topic string, fn func([]byte)) (cancel func()) {
	defer fn(nil)
	return c.Store.Subscribe(topic, fn)
}

func TestTheFirstArrivalSeesNoNameThatWasTakenDownWhileTheRoomWasEmpty(t *testing.T) {
	inFakeTime(t, func(s *site) {
		players := store.Table[map[string]string]{Records: s.a.store, Format: keys.Player}
		_, _, err := players.Update(s.t.Context(), "ann", func(rec *map[string]string, _ bool) error {
			(*rec)["name"], (*rec)["formerName"] = "Guest", "ann"
			return nil
		})
		s.check(err)
		n := s.start(catchingUp{s.a.store})
		for range 10 { // a new hub takes the notice or the arrival first, at random
			s.code = s.newRoom()
			equal(s.t, "the owner's name", *s.join(n, "bo", "2").sees().OwnerName, "Guest")
		}
	})
}
