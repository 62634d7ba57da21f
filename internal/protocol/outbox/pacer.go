package outbox

import (
	"runtime"
	"sync"
	"time"
)

const (
	// Crowd is the number of recipients above which a broadcast takes the slow lane.
	Crowd = 32

	// Socket writes are most of what a race costs, so a source's news waits for one
	// to share for nearly all of the 250 ms that the protocol allows progress.
	remindAfter = 246 * time.Millisecond
	// Reminders fall due on a beat, and so share the cost of waking up.
	remindBeat = 8 * time.Millisecond

	// A slice is about half a millisecond of writing, given that a write costs as
	// much as writeCost bytes more in it would.
	sliceBytes = 32 * writeCost
	writeCost  = 16 << 10

	longestRest = 50 * time.Millisecond
)

// Pacer lets news give way to moves. Go looks for network input only when it has
// nothing else to run, so thousands of writes made at once would hold up every
// move on the node. On a node that is short of processor time the news falls
// behind and shares writes, and the moves do not.
type Pacer struct {
	rest time.Duration // between slices
	// A Pacer that wakes later than its patience has found the node busy, and stands
	// back for some multiple of the time that it was kept waiting.
	patience time.Duration
	multiple int

	wake chan struct{}
	runs sync.WaitGroup

	mu        sync.Mutex // last in the lock order: nothing is taken under it
	sends     turns
	reminders turns
	running   bool
}

// NewPacer returns a Pacer that gives way only on a node that is overloaded.
func NewPacer() *Pacer {
	return &Pacer{rest: 100 * time.Microsecond, patience: 8 * time.Millisecond, multiple: 3, wake: make(chan struct{}, 1)}
}

// NewCrowdPacer returns a Pacer that takes at most about a third of each processor,
// and little of a busy one.
func NewCrowdPacer() *Pacer {
	return &Pacer{rest: time.Millisecond, patience: 2 * time.Millisecond, multiple: 8, wake: make(chan struct{}, 1)}
}

// Send is [Outbox.Send], except that the frames leave in their turn or with the
// next that is not paced. Those that pile up meanwhile share a write.
func (p *Pacer) Send(o *Outbox, frames ...[]byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.queue(frames); !o.paced {
		o.paced = true
		p.add(&p.sends, o, time.Now())
	}
}

// Remind has an Outbox ask its source for news within 250 ms, unless a write does so first.
func (p *Pacer) Remind(o *Outbox) {
	p.add(&p.reminders, o, time.Now().Add(remindAfter))
}

// Stop forgets the writes that are waiting. It must not overlap a Send or a Remind.
func (p *Pacer) Stop() {
	p.mu.Lock()
	p.sends, p.reminders = turns{}, turns{}
	p.mu.Unlock()
	p.prompt()
	p.runs.Wait()
}

func (p *Pacer) prompt() {
	select {
	case p.wake <- struct{}{}:
	default:
	}
}

func (p *Pacer) add(queue *turns, o *Outbox, due time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	queue.push(turn{o, o.drains.Load(), due})
	switch {
	case !p.running:
		p.running = true
		p.runs.Go(p.run)
	case queue.len() == 1:
		p.prompt()
	}
}

func (p *Pacer) run() {
	timer := time.NewTimer(remindAfter)
	defer timer.Stop()
	for behind := false; ; {
		behind = p.round(behind)
		due, ok := p.nextDue()
		if !ok {
			return
		}
		wake := p.wake
		if behind {
			due, wake = time.Now().Add(p.rest), nil
		}
		timer.Reset(time.Until(due))
		select {
		case <-timer.C:
		case <-wake:
		}
		runtime.Gosched() // a sleeper wakes at the front of the queue, ahead of the moves it let in
		if late := time.Since(due); late > p.patience {
			time.Sleep(min(late*time.Duration(p.multiple), longestRest))
		}
	}
}

// round writes a slice, on every processor if the last round fell behind, and
// reports whether this one did.
func (p *Pacer) round(behind bool) bool {
	if !behind {
		return p.slice()
	}
	var others sync.WaitGroup
	defer others.Wait()
	for range runtime.GOMAXPROCS(0) - 1 {
		others.Go(func() { p.slice() })
	}
	return p.slice()
}

// slice makes the writes that are due, and reports whether it stopped short to rest.
func (p *Pacer) slice() bool {
	horizon := time.Now().Add(remindBeat)
	for spent := 0; spent < sliceBytes; {
		t, ok := p.take(horizon)
		if !ok {
			return false
		}
		if t.out.drains.Load() == t.drains {
			t.out.mu.Lock()
			spent += writeCost + t.out.flush()
			t.out.mu.Unlock()
		}
	}
	return true
}

// take removes the soonest turn, if it is due before the horizon.
func (p *Pacer) take(horizon time.Time) (turn, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	queue := p.soonest()
	if queue == nil || queue.first().due.After(horizon) {
		return turn{}, false
	}
	return queue.pop(), true
}

// nextDue reports false when nobody waits, and the caller has then stopped running.
func (p *Pacer) nextDue() (time.Time, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	queue := p.soonest()
	if p.running = queue != nil; !p.running {
		return time.Time{}, false
	}
	return queue.first().due, true
}

// soonest returns the queue whose first turn is next, or nil if both are empty.
func (p *Pacer) soonest() *turns {
	switch {
	case p.sends.len() > 0 && (p.reminders.len() == 0 || p.sends.first().due.Before(p.reminders.first().due)):
		return &p.sends
	case p.reminders.len() > 0:
		return &p.reminders
	default:
		return nil
	}
}
