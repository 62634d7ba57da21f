package hub_test

import (
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/store/keys"
)

// raceOfFive has Ann and four others racing on one node. It returns those others, whose tabs are all "1".
func (s *site) raceOfFive() (ann *socket, others map[string]*socket) {
	ann, others = s.join(s.a, "ann", "1"), map[string]*socket{}
	for _, id := range []string{"bo", "cy", "di", "ed"} {
		others[id] = s.join(s.a, id, "1")
	}
	ann.send(`{"type":"start"}`)
	time.Sleep(countdown)
	settle()
	return ann, others
}

// slowRoomWrites makes each write of a room take a millisecond, and counts them.
func (n *node) slowRoomWrites() *atomic.Int64 {
	var writes atomic.Int64
	n.store.BreakWrites(func(key string) error {
		if strings.HasPrefix(key, keys.Room.Prefix) {
			writes.Add(1)
			time.Sleep(time.Millisecond)
		}
		return nil
	})
	return &writes
}

func (k *socket) seesOnline() string {
	var ids []string
	for _, m := range k.sees().Members {
		if m.Online {
			ids = append(ids, m.PlayerID)
		}
	}
	return strings.Join(ids, " ")
}

// resumeAtOnce has Bo come back, and the rest while that is being saved. It returns
// each one's refusal, or else their first messages.
func (s *site) resumeAtOnce(tabs map[string]string) map[string]string {
	var (
		mu      sync.Mutex
		heard   = map[string]string{}
		running sync.WaitGroup
	)
	for _, id := range []string{"bo", "cy", "di", "ed"} {
		v := visitor(id, tabs[id])
		v.Resume = true
		running.Go(func() {
			k, err := s.open(s.a, s.code, v)
			mu.Lock()
			defer mu.Unlock()
			heard[id] = string(refusal.CodeOf(err)) + k.read("room")
		})
		synctest.Wait()
	}
	running.Wait()
	settle()
	return heard
}

func TestThoseWhoAreCutTogetherAndComeBackTogetherShareWrites(t *testing.T) {
	inFakeTime(t, func(s *site) {
		ann, others := s.raceOfFive()
		writes := s.a.slowRoomWrites()
		for _, k := range others {
			k.leave()
			time.Sleep(2 * time.Millisecond)
		}
		settle()
		equal(s.t, "online after the cut", ann.seesOnline(), "ann")
		equal(s.t, "writes for four departures", writes.Swap(0), 1)

		for id, heard := range s.resumeAtOnce(map[string]string{"bo": "1", "cy": "1", "di": "1", "ed": "1"}) {
			equal(s.t, id, heard, "board progress")
		}
		equal(s.t, "online afterwards", ann.seesOnline(), "ann bo cy di ed")
		equal(s.t, "writes for the first to return, and the three who waited", writes.Load(), 2)
	})
}

func TestThoseWhoComeBackToAnEmptyRoomShareOneWrite(t *testing.T) {
	inFakeTime(t, func(s *site) {
		ann, others := s.raceOfFive()
		ann.leave()
		for _, k := range others {
			k.leave()
		}
		settle()
		equal(s.t, "hubs", s.a.hubs.Len(), 0)
		writes := s.a.slowRoomWrites()
		s.a.store.Slow.Store(true)
		for id, heard := range s.resumeAtOnce(map[string]string{"bo": "1", "cy": "1", "di": "1", "ed": "1"}) {
			equal(s.t, id, heard, "board progress")
		}
		equal(s.t, "writes", writes.Load(), 1)
	})
}

func TestOneWhoIsRefusedDoesNotKeepOutThoseWhoCameWithThem(t *testing.T) {
	inFakeTime(t, func(s *site) {
		ann, others := s.raceOfFive()
		for _, k := range others {
			k.leave()
		}
		settle()
		s.a.slowRoomWrites()
		heard := s.resumeAtOnce(map[string]string{"bo": "1", "cy": "1", "di": "an older tab", "ed": "1"})
		equal(s.t, "before the one refused", heard["cy"], "board progress")
		equal(s.t, "the one refused", heard["di"], string(refusal.Moved))
		equal(s.t, "after the one refused", heard["ed"], "board progress")
		equal(s.t, "online", ann.seesOnline(), "ann bo cy ed")
		equal(s.t, "the audience", ann.sees().Audience, 0)
	})
}
