package redisstore

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/storetest"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

func TestOnlyWhatIsKeptForGoodHasNoExpiry(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	s, ctx := open(t, server.URL()), t.Context()
	later := s.Now().Add(time.Hour)
	_, keptErr := s.Put(ctx, "kept", nil, 0, 0)
	_, briefErr := s.Put(ctx, "brief", nil, 0, time.Hour)
	version, goneErr := s.Put(ctx, "gone", nil, 0, 0)
	must(t, errors.Join(
		keptErr, briefErr, goneErr, s.Delete(ctx, "gone", version),
		s.CreateLog(ctx, "log", later, later),
		s.SetRank(ctx, "week", store.Ranked{Member: "x"}, 1),
		s.ExpireRanking(ctx, "week", later),
		s.SetRank(ctx, "week", store.Ranked{Member: "x", Tie: 1}, 2),
		s.SetRank(ctx, "due", store.Ranked{Member: "x"}, 0),
		s.RemoveRank(ctx, "due", "x", 0),
		s.RemoveRank(ctx, "due", "y", 0),
	))
	_, err := s.Append(ctx, "log", store.Append{Lane: "x", Seq: 1})
	must(t, err)

	var lasting []string
	for _, key := range server.Do("keys", "*").([]any) {
		if server.Do("pttl", key) == int64(-1) {
			lasting = append(lasting, fmt.Sprint(key))
		}
	}
	slices.Sort(lasting)
	if want := []string{"imp:layout", "imp:{record:kept}:state"}; !slices.Equal(lasting, want) {
		t.Errorf("got %q, want %q", lasting, want)
	}
}

func TestChannelIsLeftWithItsLastSubscriber(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	s := open(t, server.URL())
	t.Run("subscribed", func(t *testing.T) {
		storetest.Subscribe(t, s, "topic")
		storetest.Subscribe(t, s, "topic")
		storetest.Follow(t, s, "log")
		if n := strings.Count(fmt.Sprint(server.Do("client", "list", "type", "pubsub")), " sub=3"); n != 1 {
			t.Errorf("%d connections have both channels and the log's marker", n)
		}
	})
	storetest.Eventually(t, "the channels to be left", func() bool { return len(server.Do("pubsub", "channels").([]any)) == 0 })
}
