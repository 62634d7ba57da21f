package outbox

import (
	"runtime"
	"sync"
	"time"
)

const (
	// Crowd is the number of recipients above which a broadcast takes the slow lane.
	Crowd = 32

	// A slice is about half a millisecond of writing for each processor, given that
	// a write costs as much as writeCost bytes more in it would.
	sliceBytes = 32 * writeCost
	writeCost  = 16 << 10
	// sliceRest is long enough for the scheduler to find itself idle.
	sliceRest = 500 * time.Microsecond
)

// Pacer lets news give way to moves. Go looks for network input only when it has
// nothing else to run, so thousands of writes begun at once would hold up every
// move on the node. On a node that is short of processor time the news falls
// behind and shares writes, and the moves do not. The zero value is ready to use.
type Pacer struct {
	runs sync.WaitGroup

	mu      sync.Mutex
	waiting []*Outbox
	running bool
}

// Send is [Outbox.Send], except that the frames leave in their turn or with the
// next that is not paced. Those that pile up meanwhile share a write.
func (p *Pacer) Send(o *Outbox, frames ...[]byte) {
	o.mu.Lock()
	o.queue(frames)
	waits := o.paced
	o.paced = true
	o.mu.Unlock()
	if waits {
		return
	}

	p.mu.Lock()
	defer p.mu.Unlock()
	p.waiting = append(p.waiting, o)
	if !p.running {
		p.running = true
		p.runs.Go(p.run)
	}
}

// Wait returns once nothing waits its turn. It must not overlap a Send.
func (p *Pacer) Wait() { p.runs.Wait() }

func (p *Pacer) run() {
	spent, slice := 0, sliceBytes*runtime.GOMAXPROCS(0)
	for o := p.next(); o != nil; o = p.next() {
		o.mu.Lock()
		spent += writeCost + o.size
		o.paced = false
		o.start()
		o.mu.Unlock()
		if spent >= slice {
			runtime.Gosched() // to the writes just begun
			time.Sleep(sliceRest)
			spent = 0
		}
	}
}

// next returns nil when nobody waits, and the caller has then stopped running.
func (p *Pacer) next() *Outbox {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.running = len(p.waiting) > 0; !p.running {
		p.waiting = nil
		return nil
	}
	o := p.waiting[0]
	p.waiting[0], p.waiting = nil, p.waiting[1:]
	return o
}
