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
