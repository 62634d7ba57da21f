package outbox_test

import (
	"bytes"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/outbox"
	"github.com/impatience-race/impatience/internal/protocol/wire"
)

// peer records its calls, and writes only while its gate is open.
type peer struct {
	gate chan struct{}

	mu     sync.Mutex
	events []string
}

func newPeer() *peer { return &peer{gate: make(chan struct{})} }

func openPeer() *peer {
	p := newPeer()
	close(p.gate)
	return p
}

func (p *peer) note(event string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.events = append(p.events, event)
}

func (p *peer) Write(frames [][]byte) func() error {
	written := string(bytes.Join(frames, nil))
	select {
	case <-p.gate:
		p.note(written)
		return nil
	default:
		return func() error {
			<-p.gate
			p.note(written)
			return nil
		}
	}
}

func (p *peer) Close(why wire.Closing) { p.note(why.Reason) }
func (p *peer) Closing()               { p.note("closing") }

func (p *peer) recorded() []string {
	synctest.Wait()
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.events)
}

func (p *peer) expect(t *testing.T, want ...string) {
	t.Helper()
	if got := p.recorded(); !slices.Equal(got, want) {
		t.Errorf("the peer heard %.40q, want %q", got, want)
	}
}

func TestFramesThatWaitShareAWriteAndComeBeforeTheClosing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPeer()
		out := outbox.New(p)
		out.Send([]byte("a"))
		synctest.Wait()
		out.Send([]byte("b"))
		out.Send([]byte("c"))
		out.Close(wire.CloseKicked)
		out.Close(wire.CloseDraining)
		out.Send([]byte("d"))
		close(p.gate)
		p.expect(t, "closing", "a", "bc", wire.CloseKicked.Reason)
	})
}

func TestAClientThatFallsBehindIsDropped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPeer()
		out := outbox.New(p)
		out.Send([]byte("stuck"))
		synctest.Wait()
		kibibyte := make([]byte, 1<<10)
		for range 512 {
			out.Send(kibibyte)
		}
		if out.Closed() {
			t.Fatal("it was dropped at the limit")
		}
		out.Send(kibibyte, kibibyte)
		close(p.gate)
		p.expect(t, "closing", "stuck", wire.CloseTooSlow.Reason)
	})
}

func TestAPacedBroadcastReachesEveryoneInOrderAndHoldsUpNoAnswer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var (
			pacer = outbox.NewPacer()
			peers []*peer
			last  *outbox.Outbox
		)
		for range 100 * runtime.GOMAXPROCS(0) {
			peers = append(peers, openPeer())
			last = outbox.New(peers[len(peers)-1])
			pacer.Send(last, []byte("update"))
		}
		peers[0].expect(t, "update")
		peers[len(peers)-1].expect(t)
		pacer.Send(last, []byte(", more"))
		last.Send([]byte(", pong"))
		peers[len(peers)-1].expect(t, "update, more, pong")

		time.Sleep(time.Second)
		for _, p := range peers[:len(peers)-1] {
			p.expect(t, "update")
		}
	})
}

// source supplies its update once.
type source struct{ update atomic.Value }

func (s *source) Gather(batch *outbox.Batch) {
	update, _ := s.update.Swap("").(string)
	if update != "" {
		batch.AppendFrame(func(b []byte) []byte { return append(b, update...) })
	}
}

func TestAnUpdateSharesAWriteIfOneComesWithin250ms(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, pacer, update := openPeer(), outbox.NewPacer(), new(source)
		out := outbox.New(p)
		out.SetSource(update)

		update.update.Store("first")
		pacer.ScheduleFlush(out)
		time.Sleep(200 * time.Millisecond)
		p.expect(t)
		out.Send([]byte("ack, "))
		p.expect(t, "ack, first")

		update.update.Store("second")
		pacer.ScheduleFlush(out)
		time.Sleep(200 * time.Millisecond)
		p.expect(t, "ack, first") // the first scheduled flush is skipped
		time.Sleep(50 * time.Millisecond)
		p.expect(t, "ack, first", "second")

		update.update.Store("too late")
		pacer.ScheduleFlush(out)
		pacer.Stop()
		time.Sleep(time.Second)
		p.expect(t, "ack, first", "second")
	})
}

func TestASlowClientGetsTheLatestUpdateOnceItReads(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, pacer, update := newPeer(), outbox.NewPacer(), new(source)
		out := outbox.New(p)
		out.SetSource(update)
		out.Send([]byte("stuck"))
		for _, text := range []string{"stale", "latest"} {
			update.update.Store(text)
			pacer.ScheduleFlush(out)
			time.Sleep(time.Second)
		}
		close(p.gate)
		p.expect(t, "stuck", "latest")
	})
}

func TestALongQueueLeavesInWritesOfBoundedSize(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, frame := openPeer(), strings.Repeat("x", 20<<10)
		outbox.New(p).Send([]byte(frame), []byte(frame), []byte("last"))
		p.expect(t, frame+frame, "last")
	})
}

func TestNothingIsGatheredForAClientThatIsBeingClosed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, update := newPeer(), new(source)
		out := outbox.New(p)
		out.Send([]byte("kicked"))
		out.Close(wire.CloseKicked)
		update.update.Store("boards")
		out.SetSource(update)
		close(p.gate)
		p.expect(t, "closing", "kicked", wire.CloseKicked.Reason)
	})
}

func TestQueuedFramesLeaveWithAPacedSend(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := openPeer()
		out := outbox.New(p)
		out.Queue([]byte("queued"))
		outbox.NewPacer().Send(out)
		p.expect(t, "queued")
	})
}
