package server

import (
	"sync"

	"github.com/impatience-race/impatience/internal/protocol/outbox"
	"github.com/impatience-race/impatience/internal/protocol/wire"
)

// sockets is a node's open sockets, which http.Server.Shutdown knows nothing of.
type sockets struct {
	running sync.WaitGroup

	mu       sync.Mutex
	open     map[*outbox.Outbox]struct{}
	draining bool
}

// add counts a socket as open until done is called. Once the node is draining,
// it closes the socket instead.
func (s *sockets) add(out *outbox.Outbox) (done func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.draining {
		out.Close(wire.CloseDraining)
		return func() {}
	}
	if s.open == nil {
		s.open = map[*outbox.Outbox]struct{}{}
	}
	s.open[out] = struct{}{}
	s.running.Add(1)
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.open, out)
		s.running.Done()
	}
}

func (s *sockets) drain() {
	s.mu.Lock()
	s.draining = true
	for out := range s.open {
		out.Close(wire.CloseDraining)
	}
	s.mu.Unlock()
	s.running.Wait()
}

func (s *sockets) isDraining() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.draining
}
