//go:build !linux

package socket

import (
	"net"
	"sync"
	"time"
)

// poller adopts nothing on this system, so each connection has a goroutine.
type poller struct{}

func newPoller(sync.Locker) (*poller, error) { return &poller{}, nil }

func (*poller) adopt(*Conn, net.Conn) bool { return false }
func (*poller) wait(until time.Time)       { time.Sleep(time.Until(until)) }
func (*poller) close()                     {}
