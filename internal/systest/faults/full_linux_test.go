package faults

import (
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"sync"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/store/boltstore"
	"github.com/impatience-race/impatience/internal/testkit/apiclient"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

// limitFiles has the kernel refuse the node's writes beyond so many bytes of any file.
func (n *node) limitFiles(size uint64) {
	n.t.Helper()
	var limit unix.Rlimit
	check(n.t, unix.Getrlimit(unix.RLIMIT_FSIZE, &limit))
	limit.Cur = min(size, limit.Max)
	check(n.t, unix.Prlimit(n.process.Process.Pid, unix.RLIMIT_FSIZE, &limit, nil))
}

// playThroughFullness fills a node's store under racers, checks that everyone is
// told, makes room, and returns the crowd once it has raced on and left.
func playThroughFullness(t *testing.T, n *node, cause string, fill, makeRoom func()) *crowd {
	t.Helper()
	c := gather(t, newNetwork(t, n), 6, 2)
	// One room waits with its deal, so that some move is sure to meet the full store.
	dealt, full := make(chan struct{}), make(chan struct{})
	deal := sync.OnceFunc(func() { close(dealt) })
	c.rooms[0].plan = func(_ *rand.Rand, _ int, _ engine.Position, solution []apiclient.Move) ([]apiclient.Move, error) {
		deal()
		select {
		case <-full:
		case <-t.Context().Done():
		}
		return solution, nil
	}
	c.play(math.MaxInt, patience, brisk)
	<-dealt
	c.awaitEnds(1)
	fill()
	close(full)

	eventually(t, func() error {
		c.mu.Lock()
		defer c.mu.Unlock()
		return expect(strings.HasPrefix(c.excuse, "unavailable: "), "racers were told %q", c.excuse)
	})
	site, someone := c.network.site(0), c.rooms[0].players[0]
	_, err := site.NewRoom(t.Context(), someone, c.rooms[0].settings)
	if err == nil || !strings.Contains(err.Error(), "503") || !strings.Contains(err.Error(), `"unavailable"`) {
		t.Errorf("making a room gave %v", err)
	}
	t.Logf("over HTTP: %v", err)
	check(t, site.Get(t.Context(), "/api/v1/players/"+someone.ID, new(any)))
	for _, complaint := range []string{"cannot store a move", "request failed"} {
		eventually(t, func() error {
			text, _ := os.ReadFile(n.log.Name())
			for line := range strings.Lines(string(text)) {
				if strings.Contains(line, complaint) && strings.Contains(line, cause) {
					t.Log(line)
					return nil
				}
			}
			return expect(false, "no line of the log has %q and %q", complaint, cause)
		})
	}

	makeRoom()
	c.awaitEnds(len(c.rooms))
	c.stop()
	return c
}

func TestRacesWaitOutAFullDisk(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	n := startNode(t, serve("--data", data, "--message-rate", "10000"))
	// Every page of data lies beyond the store's first two, and the log stays short of that.
	c := playThroughFullness(t, n, syscall.EFBIG.Error(),
		func() { n.limitFiles(uint64(2 * os.Getpagesize())) }, func() { n.limitFiles(math.MaxUint64) })

	n.stop(syscall.SIGKILL) // only what reached the file is audited
	snapshot, err := boltstore.OpenSnapshot(data)
	check(t, err)
	logs := logsIn(t, snapshot)
	check(t, snapshot.Close())
	n.start()
	newAuditor(c, c.network, logs).run()
}

func TestRacesWaitOutAFullRedis(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	n := startNode(t, serve("--redis", server.URL(), "--message-rate", "10000"))
	c := playThroughFullness(t, n, "maxmemory",
		func() { server.Do("config", "set", "maxmemory", 1) }, func() { server.Do("config", "set", "maxmemory", 0) })
	newAuditor(c, c.network, settledLogs(t, server.URL())).run()
}
