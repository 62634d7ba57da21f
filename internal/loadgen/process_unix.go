//go:build unix

package loadgen

import (
	"fmt"
	"syscall"
	"time"
)

// spareFiles covers the generator's HTTP connections and its own files.
const spareFiles = 2*maxParallelJoins + 32

func ownUsage() reading {
	var usage syscall.Rusage
	if syscall.Getrusage(syscall.RUSAGE_SELF, &usage) != nil {
		return reading{}
	}
	return reading{at: time.Now(), cpuSeconds: time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds()}
}

// checkFileLimit refuses a run that would fail half-way through connecting.
func checkFileLimit(sockets int) error {
	var limit syscall.Rlimit
	need := float64(sockets + spareFiles)
	if syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) == nil && float64(limit.Cur) < need {
		return fmt.Errorf("%d sockets need %.0f file descriptors and the limit is %d; raise ulimit -n, for the server too", sockets, need, limit.Cur)
	}
	return nil
}
