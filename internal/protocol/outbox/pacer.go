package outbox

import (
	"runtime"
	"sync"
	"time"
)

const (
	// Crowd is the number of recipients above which a broadcast should use [NewCrowdPacer].
	Crowd = 32

	// Socket writes are most of what a race costs, so a source's updates wait to share
	// another write for nearly all of the 250 ms that the protocol allows for progress.
	flushDelay = 246 * time.Millisecond
	// Writes that are due within this window are made together, to share one wake-up.
	flushWindow = 8 * time.Millisecond

	// A burst is about half a millisecond of writing. It is measured in bytes, with the
	// fixed cost of each write counted as writeCost bytes.
	burstBytes = 32 * writeCost
	writeCost  = 16 << 10

	maxBackoff = 50 * time.Millisecond
)

// Pacer writes broadcasts in short bursts with pauses between them, so that moves
// have priority. Go polls the network mainly when it has nothing else to run, so
// thousands of writes made at once would delay every move on the node. When CPU is
// short, broadcasts fall behind and share writes, and moves do not.
type Pacer struct {
	pause time.Duration // between bursts
	// A Pacer that wakes more than maxLateness late takes the node to be busy, and
	// backs off for backoffFactor times as long as it was late.
	maxLateness   time.Duration
	backoffFactor int

	wake chan struct{}
	runs sync.WaitGroup

	mu      sync.Mutex // last in the lock order: nothing is taken under it
	sends   writeQueue
	flushes writeQueue
	running bool
}

// NewPacer returns a Pacer that backs off only on a node that is overloaded.
func NewPacer() *Pacer {
	return &Pacer{pause: 100 * time.Microsecond, maxLateness: 8 * time.Millisecond, backoffFactor: 3, wake: make(chan struct{}, 1)}
}

// NewCrowdPacer returns a Pacer that takes at most about a third of each processor,
// and little of a busy one.
func NewCrowdPacer() *Pacer {
	return &Pacer{pause: time.Millisecond, maxLateness: 2 * time.Millisecond, backoffFactor: 8, wake: make(chan struct{}, 1)}
}

// Send is [Outbox.Send], except that the frames wait for the Pacer or for the
// Outbox's next write, whichever is first. Frames that pile up meanwhile share a write.
func (p *Pacer) Send(o *Outbox, frames ...[]byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.queue(frames)
	if !o.paced {
		o.paced = true
		p.add(&p.sends, o, time.Now())
	}
}

// ScheduleFlush makes an Outbox write its source's updates within 250 ms, unless a write does so first.
func (p *Pacer) ScheduleFlush(o *Outbox) {
	p.add(&p.flushes, o, time.Now().Add(flushDelay))
}

// Stop discards the pending writes. It must not overlap a Send or a ScheduleFlush.
func (p *Pacer) Stop() {
	p.mu.Lock()
	p.sends, p.flushes = writeQueue{}, writeQueue{}
	p.mu.Unlock()
	p.wakeUp()
	p.runs.Wait()
}

func (p *Pacer) wakeUp() {
	select {
	case p.wake <- struct{}{}:
	default:
	}
}

func (p *Pacer) add(queue *writeQueue, o *Outbox, due time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	queue.push(pendingWrite{o, o.drains.Load(), due})
	switch {
	case !p.running:
		p.running = true
		p.runs.Go(p.run)
	case queue.len() == 1:
		p.wakeUp()
	}
}

func (p *Pacer) run() {
	timer := time.NewTimer(flushDelay)
	defer timer.Stop()
	for behind := false; ; {
		behind = p.round(behind)
		due, ok := p.nextDue()
		if !ok {
			return
		}
		wake := p.wake
		if behind {
			due, wake = time.Now().Add(p.pause), nil
		}
		timer.Reset(time.Until(due))
		select {
		case <-timer.C:
		case <-wake:
		}
		runtime.Gosched() // a goroutine that wakes is run first, so yield to the moves that arrived meanwhile
		if late := time.Since(due); late > p.maxLateness {
			time.Sleep(min(late*time.Duration(p.backoffFactor), maxBackoff))
		}
	}
}

// round writes a burst, on every processor if the last round fell behind, and
// reports whether this one did.
func (p *Pacer) round(behind bool) bool {
	if !behind {
		return p.writeBurst()
	}
	var others sync.WaitGroup
	defer others.Wait()
	for range runtime.GOMAXPROCS(0) - 1 {
		others.Go(func() { p.writeBurst() })
	}
	return p.writeBurst()
}

// writeBurst makes the writes that are due, and reports whether it stopped at burstBytes.
func (p *Pacer) writeBurst() bool {
	horizon := time.Now().Add(flushWindow)
	for spent := 0; spent < burstBytes; {
		w, ok := p.popDue(horizon)
		if !ok {
			return false
		}
		if w.out.drains.Load() == w.drains {
			w.out.mu.Lock()
			spent += writeCost + w.out.flush()
			w.out.mu.Unlock()
		}
	}
	return true
}

// popDue removes the soonest write, if it is due before the horizon.
func (p *Pacer) popDue(horizon time.Time) (pendingWrite, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	queue := p.soonest()
	if queue == nil || queue.first().due.After(horizon) {
		return pendingWrite{}, false
	}
	return queue.pop(), true
}

// nextDue returns when the next write is due. If there is none, it marks the Pacer as
// not running and returns false, and run must return.
func (p *Pacer) nextDue() (time.Time, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	queue := p.soonest()
	p.running = queue != nil
	if !p.running {
		return time.Time{}, false
	}
	return queue.first().due, true
}

// soonest returns the queue whose first write is due first, or nil if both are empty.
func (p *Pacer) soonest() *writeQueue {
	switch {
	case p.sends.len() > 0 && (p.flushes.len() == 0 || p.sends.first().due.Before(p.flushes.first().due)):
		return &p.sends
	case p.flushes.len() > 0:
		return &p.flushes
	default:
		return nil
	}
}
