package solverqueue

import (
	"context"
	"slices"
	"sync"
)

// Caller is whom a search is for.
type Caller struct {
	// Name groups the searches that share a turn, such as those of one race.
	Name string
	// Background marks work that waits for every person's hint or deal, such as a bot's turn.
	Background bool
}

type callerKey struct{}

// WithCaller returns a context whose searches are c's, unless ctx already has a caller.
// Those with no caller share a turn.
func WithCaller(ctx context.Context, c Caller) context.Context {
	if callerOf(ctx) != (Caller{}) {
		return ctx
	}
	return context.WithValue(ctx, callerKey{}, c)
}

func callerOf(ctx context.Context) Caller {
	caller, _ := ctx.Value(callerKey{}).(Caller)
	return caller
}

// slots is a semaphore that serves callers round robin, and background ones last.
type slots struct {
	mu      sync.Mutex
	free    int
	waiting []*waiter
}

type waiter struct {
	Caller
	granted chan struct{}
}

func (s *slots) acquire(ctx context.Context) error {
	w := &waiter{callerOf(ctx), make(chan struct{})}
	s.mu.Lock()
	s.waiting = append(s.waiting, w)
	s.grant()
	s.mu.Unlock()
	select {
	case <-w.granted:
		return nil
	case <-ctx.Done():
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.Index(s.waiting, w); i >= 0 {
		s.waiting = slices.Delete(s.waiting, i, i+1)
		return ctx.Err()
	}
	return nil // granted just in time
}

func (s *slots) release() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.free++
	s.grant()
}

func (s *slots) queued() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.waiting)
}

// grant gives a free slot to the next waiter, and sends that caller's others to the back.
func (s *slots) grant() {
	if s.free == 0 || len(s.waiting) == 0 {
		return
	}
	next := s.waiting[max(slices.IndexFunc(s.waiting, func(w *waiter) bool { return !w.Background }), 0)]
	var others, same []*waiter
	for _, w := range s.waiting {
		if w.Caller != next.Caller {
			others = append(others, w)
		} else if w != next {
			same = append(same, w)
		}
	}
	s.waiting = slices.Concat(others, same)
	s.free--
	close(next.granted)
}
