package faults

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

// node is one impatience process at a time. Its methods belong to the test's goroutine.
type node struct {
	t       testing.TB
	command []string
	log     *os.File
	process *exec.Cmd              // nil while stopped
	addr    atomic.Pointer[string] // likewise; each process has a port of its own
}

// serve returns the command for a node that starts races at once and takes any crowd.
func serve(flags ...string) []string {
	return append([]string{binary, "--addr", "127.0.0.1:0", "--countdown", "0s", "--address-limit", "0"}, flags...)
}

func startNode(t testing.TB, command []string) *node {
	t.Helper()
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	check(t, err)
	n := &node{t: t, command: command, log: log}
	t.Cleanup(func() {
		if n.process != nil {
			n.stop(syscall.SIGKILL)
		}
		_ = log.Close()
		if text, _ := os.ReadFile(log.Name()); t.Failed() {
			t.Logf("the end of a node's log:\n%s", text[max(len(text)-1500, 0):])
		}
	})
	n.start()
	return n
}

// start keeps trying, as a supervisor would: a node does not start while its store is away.
func (n *node) start() {
	n.t.Helper()
	eventually(n.t, func() error {
		process := exec.Command(n.command[0], n.command[1:]...)
		process.Env, process.Stderr = []string{}, n.log // no REDIS_URL or IMPATIENCE_* of the developer's
		redistest.DieWithParent(process)
		out, err := process.StdoutPipe()
		check(n.t, err)
		check(n.t, process.Start())
		greeting, _ := bufio.NewReader(out).ReadString('\n')
		_, addr, running := strings.Cut(strings.TrimSpace(greeting), "http://")
		if !running {
			return fmt.Errorf("the node did not start: %w", process.Wait())
		}
		n.process = process
		n.addr.Store(&addr)
		return nil
	})
}

// stop signals the process and waits for it. It must end by SIGKILL if that is
// the signal and cleanly if not, so a node that had crashed fails the test.
func (n *node) stop(signal syscall.Signal) {
	n.t.Helper()
	_ = n.process.Process.Signal(signal)
	err := n.process.Wait()
	if killed := n.process.ProcessState.ExitCode() == -1; err != nil && (!killed || signal != syscall.SIGKILL) {
		text, _ := os.ReadFile(n.log.Name())
		crash := max(bytes.Index(text, []byte("panic:")), bytes.Index(text, []byte("fatal error:")), 0)
		n.t.Errorf("a node ended with %v:\n%.1000s", err, text[crash:])
	}
	n.process = nil
	n.addr.Store(nil)
}

// metrics returns the node's series by name.
func (n *node) metrics() map[string]float64 {
	n.t.Helper()
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: patience}
	resp, err := client.Get("http://" + *n.addr.Load() + "/metrics")
	check(n.t, err)
	defer resp.Body.Close()
	text, err := io.ReadAll(resp.Body)
	check(n.t, err)
	series := map[string]float64{}
	for line := range strings.Lines(string(text)) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		series[name], _ = strconv.ParseFloat(value, 64)
	}
	return series
}

// rest waits until the node has let go of every socket and race, and runs no more than so many goroutines.
func (n *node) rest(goroutines float64) {
	n.t.Helper()
	eventually(n.t, func() error {
		m := n.metrics()
		if m["impatience_sockets"] > 0 || m["impatience_races_followed"] > 0 || m["go_goroutines"] > goroutines {
			return fmt.Errorf("%v sockets, %v races followed and %v goroutines; want none, none and %v",
				m["impatience_sockets"], m["impatience_races_followed"], m["go_goroutines"], goroutines)
		}
		return nil
	})
}

// liveHeap returns the least heap in use across three collections, which the
// garbage of reading the metrics brings on. Pools take two to empty.
func (n *node) liveHeap() float64 {
	const collections, heap = "go_gc_duration_seconds_count", "go_memstats_heap_alloc_bytes"
	m := n.metrics()
	least := m[heap]
	for last := m[collections] + 3; m[collections] < last; {
		m = n.metrics()
		least = min(least, m[heap])
	}
	return least
}
