package lobby

import (
	"slices"
	"testing"

	"github.com/impatience-race/impatience/lobby/internal/rooms"
)

func TestAPageEndsAtItsLimitOrAThousandMembers(t *testing.T) {
	for _, c := range []struct{ members, limit, want int }{{2, 50, 50}, {2, 100, 60}, {100, 50, 10}, {200, 50, 5}} {
		list := slices.Repeat([]*rooms.Room{{Members: make([]rooms.Member, c.members)}}, 60)
		if got := len(cutPage(list, c.limit)); got != c.want {
			t.Errorf("a page of up to %d rooms of %d has %d, want %d", c.limit, c.members, got, c.want)
		}
	}
}
