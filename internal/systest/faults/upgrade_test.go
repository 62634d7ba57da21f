package faults

import (
	"bytes"
	"math"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/impatience-race/impatience/internal/testkit/apiclient"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

// releases are the commits that have been released.
var releases = []string{"d8655db"}

// eachRelease runs a test with the binary of each release, built from git history.
// In a copy of the source with no history, it says so and passes today's binary instead.
func eachRelease(t *testing.T, test func(t *testing.T, released string)) {
	t.Helper()
	t.Parallel()
	for _, commit := range releases {
		t.Run(commit, func(t *testing.T) {
			source, err := exec.CommandContext(t.Context(), "git", "-C", "../../..", "archive", commit).Output()
			if err != nil {
				t.Logf("NOT TESTED AGAINST %s, which git cannot find here (%v): today's binary stands in for it", commit, err)
				test(t, binary)
				return
			}
			dir := t.TempDir()
			unpack := exec.CommandContext(t.Context(), "tar", "-x", "-C", dir)
			unpack.Stdin = bytes.NewReader(source)
			mustRun(t, unpack)
			build := exec.CommandContext(t.Context(), "go", "build", "-C", dir, "-buildvcs=false", "./cmd/impatience")
			build.Env = append(os.Environ(), "CGO_ENABLED=0")
			mustRun(t, build)
			test(t, filepath.Join(dir, "impatience"))
		})
	}
}

func mustRun(t *testing.T, command *exec.Cmd) {
	t.Helper()
	if said, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %v: %s", command.Args, err, said)
	}
}

// serveWith is serve for another binary.
func serveWith(program string, flags ...string) []string {
	return append([]string{program}, serve(append(flags, "--message-rate", "10000")...)[1:]...)
}

// playVariety plays races in rated rooms, and of every other kind that the fault run has.
func playVariety(t *testing.T, n *network) *crowd {
	t.Helper()
	c := gather(t, n, 12, 3)
	c.vary(c.isFirstRace)
	c.play(2*len(c.rooms), patience, func(dice *rand.Rand, r *room, solution []apiclient.Move) []apiclient.Move {
		if r.index == 1 && c.isFirstRace(r) {
			return measured(dice, wander(dice, solution)) // slow enough for the boards
		}
		return brisk(dice, r, solution)
	})
	c.wait()
	return c
}

func TestAnUpgradeFromEachReleaseLosesNothing(t *testing.T) {
	eachRelease(t, func(t *testing.T, released string) {
		t.Run("its nodes and new ones share races on one Redis", func(t *testing.T) {
			t.Parallel()
			url := redistest.Start(t).URL()
			n := newNetwork(t, startNode(t, serveWith(released, "--redis", url)), startNode(t, serveWith(binary, "--redis", url)))
			c := playVariety(t, n)
			for i := range n.nodes {
				a := newAuditor(c, n, settledLogs(t, url))
				a.site, a.upgrading = n.site(i), true
				a.run()
			}
		})

		t.Run("its nodes are replaced on a cluster, which then stops broadcasting", func(t *testing.T) {
			t.Parallel()
			upgradeACluster(t, released)
		})

		t.Run("its nodes refuse a cup's room and races, and the cup goes on", func(t *testing.T) {
			t.Parallel()
			url := redistest.Start(t).URL()
			old, current := startNode(t, serveWith(released, "--redis", url)), startNode(t, serveWith(binary, "--redis", url))
			upgraded, mixed := newNetwork(t, current), newNetwork(t, old, current)
			c := gather(t, upgraded, 0, 1)
			c.play(0, patience, nil)
			c.stage(scene{"live cups", "exit", func(k *take) {
				r := k.openLiveCup(2, 2, "A live cup", "points")
				k.network = mixed // its racers try the old node first
				k.raceLiveCup(r)
			}})
			c.wait()
			a := newAuditor(c, upgraded, settledLogs(t, url))
			a.run()
			if released == binary {
				return
			}
			for _, path := range []string{"rooms/" + c.rooms[0].code, "races/" + a.logs[0].Name} {
				equal(t, "the old node's answer for "+path, apiclient.Status(mixed.site(0).Get(t.Context(), "/api/v1/"+path, nil)), http.StatusInternalServerError)
			}
		})

		t.Run("its data folder and its backup open whole", func(t *testing.T) {
			t.Parallel()
			data, url := t.TempDir(), redistest.Start(t).URL()
			old := startNode(t, serveWith(released, "--data", data))
			c := playVariety(t, newNetwork(t, old))
			old.rest(math.Inf(1))
			old.stop(syscall.SIGTERM)
			backup, err := exec.CommandContext(t.Context(), released, "export", "--data", data).Output()
			check(t, err)
			restore := exec.CommandContext(t.Context(), binary, "import", "--redis", url)
			restore.Stdin = bytes.NewReader(backup)
			mustRun(t, restore)

			restored, reopened := startNode(t, serve("--redis", url)), startNode(t, serve("--data", data))
			for _, upgraded := range []*node{restored, reopened} {
				a := newAuditor(c, newNetwork(t, upgraded), settledLogs(t, url))
				a.upgrading = true
				a.run()
			}
		})
	})
}
