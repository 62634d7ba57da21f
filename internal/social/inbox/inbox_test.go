package inbox_test

import (
	"log/slog"
	"slices"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/social/inbox"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/storetest"
	"github.com/impatience-race/impatience/internal/store/testbed"
	"github.com/impatience-race/impatience/internal/telemetry"
)

const owner = "ann"

type box struct {
	*inbox.Service
	t     *testing.T
	store store.Store
}

func inFakeTime(t *testing.T, test func(box)) {
	t.Helper()
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		st := testbed.Embedded(t)
		test(box{inbox.NewService(st, player.NewService(st, telemetry.New(slog.New(slog.DiscardHandler)))), t, st})
	})
}

func (b box) check(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b box) post(from, room string, life time.Duration) inbox.Item {
	b.t.Helper()
	item, err := b.Post(b.t.Context(), owner, inbox.News{Kind: inbox.Invitation, FromID: from, RoomCode: room}, life)
	b.check(err)
	return item
}

func (b box) holds(rooms ...string) {
	b.t.Helper()
	items, err := b.Items(b.t.Context(), owner)
	b.check(err)
	var got []string
	for _, item := range items {
		got = append(got, item.RoomCode)
	}
	if !slices.Equal(got, rooms) {
		b.t.Errorf("the inbox holds %q, want %q", got, rooms)
	}
}

func TestRepeatedNewsMovesToTheTop(t *testing.T) {
	inFakeTime(t, func(b box) {
		first := b.post("bo", "A", time.Hour)
		b.post("cy", "B", time.Hour)
		again := b.post("bo", "A", time.Hour)
		b.check(b.Dismiss(b.t.Context(), owner, first.ID))
		b.holds("A", "B")
		b.check(b.Dismiss(b.t.Context(), owner, again.ID))
		b.holds("B")
		b.check(b.Withdraw(b.t.Context(), owner, "cy"))
		b.holds()
	})
}

func TestOneSenderCannotPushOthersOut(t *testing.T) {
	inFakeTime(t, func(b box) {
		b.post("cy", "kept", time.Hour)
		for i := range 8 {
			b.post("bo", strconv.Itoa(i), time.Hour)
		}
		b.holds("7", "6", "5", "4", "3", "kept")
	})
}

func TestAFullInboxLosesItsOldestItem(t *testing.T) {
	inFakeTime(t, func(b box) {
		var latestFirst []string
		for i := range 51 {
			latestFirst = slices.Insert(latestFirst, 0, b.post("", strconv.Itoa(i), time.Hour).RoomCode)
		}
		b.holds(latestFirst[:50]...)
	})
}

func TestItemsExpireAndTheInboxGoesWithTheLast(t *testing.T) {
	inFakeTime(t, func(b box) {
		b.post("bo", "long", 3*time.Hour)
		b.post("bo", "short", time.Hour)
		time.Sleep(time.Hour)
		b.holds("long")
		time.Sleep(2 * time.Hour)
		if left := storetest.Dump(b.t, b.store.(store.Dumper), store.Everything()); len(left) > 0 {
			b.t.Errorf("%s is still stored", left[0].Name)
		}
	})
}
