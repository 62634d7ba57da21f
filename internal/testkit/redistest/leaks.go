package redistest

import (
	"fmt"
	"os"
	"testing"
	"time"

	"go.uber.org/goleak"
)

// Main is goleak.VerifyTestMain for tests that take Redis away. After a failed
// dial go-redis leaves goroutines asleep for longer than goleak waits, even in
// a client that is closed; Main waits for them rather than overlooking them.
func Main(m *testing.M, options ...goleak.Option) {
	if code := m.Run(); code != 0 {
		os.Exit(code)
	}
	deadline := time.Now().Add(10 * time.Second)
	for err := goleak.Find(options...); err != nil; err = goleak.Find(options...) {
		if time.Now().After(deadline) {
			fmt.Fprintln(os.Stderr, "goleak:", err)
			os.Exit(1)
		}
	}
}
