package redistest

import (
	"math/rand/v2"
	"net"
	"strconv"
	"testing"
)

// These ports lie below those that systems hand out by themselves, so no
// outgoing connection or listener on port 0 takes one while its server is stopped.
const firstPort, lastPort = 20000, 32000

// reservePort returns a port that no other test, in any process, is given until t ends.
func reservePort(t testing.TB) int {
	t.Helper()
	return ClaimPort(t).LocalAddr().(*net.UDPAddr).Port
}

// ClaimPort reserves a TCP port on loopback until t ends. The reservation is a UDP
// socket of the same number, which the system releases however the process ends.
func ClaimPort(t testing.TB) net.PacketConn {
	t.Helper()
	var (
		config net.ListenConfig
		err    error
	)
	for range 100 {
		port := firstPort + rand.N(lastPort-firstPort)
		var claim net.PacketConn
		claim, err = config.ListenPacket(t.Context(), "udp", loopback(port))
		if err == nil {
			t.Cleanup(func() { _ = claim.Close() })
			return claim
		}
	}
	t.Fatalf("no free port: %v", err)
	return nil
}

func loopback(port int) string { return "127.0.0.1:" + strconv.Itoa(port) }
