package redistest

import (
	"fmt"
	"strings"
	"time"
)

// Crash is how a primary goes. The zero value loses nothing that was written beforehand.
type Crash struct {
	// Unreplicated, if set, is called while the primary takes writes that its replica never gets.
	Unreplicated func()
	// Outage is the time from the primary's death until its replica is promoted.
	Outage time.Duration
}

func (c Crash) strike(primary, replica *Server) {
	primary.t.Helper()
	replica.catchUp(primary)
	if c.Unreplicated != nil {
		replica.Do("config", "set", "masterauth", "wrong") // which keeps it from linking up again
		replica.Do("client", "kill", "type", "master")
		c.Unreplicated()
	}
	primary.Stop()
	time.Sleep(c.Outage)
}

// catchUp waits until s, a replica, has everything that primary has now.
func (s *Server) catchUp(primary *Server) {
	s.t.Helper()
	s.await("master_link_status:up", "info", "replication")
	want := primary.replicationOffset()
	s.poll(func() error {
		if got := s.replicationOffset(); got < want {
			return fmt.Errorf("the replica is at offset %d of %d", got, want)
		}
		return nil
	})
}

func (s *Server) replicationOffset() (offset int64) {
	s.t.Helper()
	_, rest, _ := strings.Cut(fmt.Sprint(s.Do("info", "replication")), "master_repl_offset:")
	if _, err := fmt.Sscan(rest, &offset); err != nil {
		s.t.Fatalf("replication offset: %v", err)
	}
	return offset
}
