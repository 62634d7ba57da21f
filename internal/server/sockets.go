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
	open     map[*outbox.Outbox]string // each with its player's id, if it has one
	draining bool
}

// add counts a socket as open until done is called. Once the node is draining,
// it closes the socket instead.
func (s *sockets) add(out *outbox.Outbox, playerID string) (done func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.draining {
		out.Close(wire.CloseDraining)
		return func() {}
	}
	if s.open == nil {
		s.open = map[*outbox.Outbox]string{}
	}
	s.open[out] = playerID
	s.running.Add(1)
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.open, out)
		s.running.Done()
	}
}

// disconnect closes all of a player's sockets.
func (s *sockets) disconnect(playerID string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for out, id := range s.open {
		if id == playerID {
			out.Close(wire.CloseForbidden)
		}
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
