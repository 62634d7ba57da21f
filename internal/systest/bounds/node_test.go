package bounds

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/boltstore"
	"github.com/impatience-race/impatience/internal/store/redisstore"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

// setup is how a node starts.
type setup struct {
	memoryCap int                           // in MiB; zero for none
	fill      func(*testing.B, store.Store) // if set, it has the store first
}

// node is one impatience process.
type node struct {
	b    *testing.B
	pid  int
	url  string
	http *http.Client
}

// onBothStores runs a scenario once for each store, on a new node.
func onBothStores(b *testing.B, s setup, scenario func(*node)) {
	b.Helper()
	binary := os.Getenv("BINARY")
	if binary == "" {
		binary = filepath.Join(b.TempDir(), "impatience")
		build := exec.CommandContext(b.Context(), "go", "build", "-buildvcs=false", "-o", binary, "../../../cmd/impatience")
		// With cgo, each thread's unused stack would count against the cap.
		build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
		check(b, build.Run())
	}
	run := func(b *testing.B, open func() (store.Store, error), flags ...string) {
		b.Helper()
		if s.fill != nil {
			st, err := open()
			check(b, err)
			s.fill(b, st)
			check(b, st.Close())
		}
		n := startNode(b, binary, s.memoryCap, flags)
		scenario(n)
		b.ReportMetric(n.procValue("status", "VmHWM:")/1024, "peak-RSS-MiB")
		b.ReportMetric(0, "ns/op")
	}
	b.Run("embedded", func(b *testing.B) {
		dir := b.TempDir()
		run(b, func() (store.Store, error) { return boltstore.Open(dir) }, "--data", dir)
	})
	b.Run("redis", func(b *testing.B) {
		url := redistest.Start(b, "appendfsync everysec").URL()
		run(b, func() (store.Store, error) { return redisstore.Open(b.Context(), url, slog.New(slog.DiscardHandler)) }, "--redis", url)
	})
}

func startNode(b *testing.B, binary string, memoryCap int, flags []string) *node {
	b.Helper()
	script := `exec "$@"`
	if memoryCap > 0 { // Linux refuses the process any more, and Go then ends it
		script = fmt.Sprintf(`ulimit -d %d && GOMEMLIMIT=%dMiB %s`, memoryCap<<10, memoryCap/2, script)
	}
	args := []string{
		"-c", script, "sh", binary, "--addr", "127.0.0.1:0", "--log-level", "warn",
		"--countdown", "0s", "--address-limit", "0", "--message-rate", "100000",
	}
	process := exec.CommandContext(b.Context(), "sh", append(args, flags...)...)
	process.Env, process.Stderr = []string{}, os.Stderr
	redistest.DieWithParent(process)
	out, err := process.StdoutPipe()
	check(b, err)
	check(b, process.Start())
	b.Cleanup(func() { _ = process.Wait() }) // the context has ended it
	greeting, err := bufio.NewReader(out).ReadString('\n')
	check(b, err)
	_, addr, _ := strings.Cut(strings.TrimSpace(greeting), "http://")
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}}
	return &node{b: b, pid: process.Process.Pid, url: "http://" + addr + "/api/v1", http: client}
}

// procValue returns the number after a label in one of the process's files under /proc.
func (n *node) procValue(file, label string) (value float64) {
	text, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", n.pid, file))
	check(n.b, err)
	_, rest, _ := strings.Cut(string(text), label)
	_, err = fmt.Sscan(rest, &value)
	check(n.b, err)
	return value
}

// cpu returns the processor time that the node has used.
func (n *node) cpu() time.Duration {
	text, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", n.pid))
	check(n.b, err)
	const tick, firstTime = 10 * time.Millisecond, 13
	var user, system int64
	_, err = fmt.Sscan(strings.Join(strings.Fields(string(text))[firstTime:], " "), &user, &system)
	check(n.b, err)
	return time.Duration(user+system) * tick
}

type object = map[string]any

// guest is a player and their token. The zero guest is a stranger.
type guest struct {
	Player struct{ ID string }
	Token  string
}

func (g guest) header() http.Header {
	if g.Token == "" {
		return http.Header{}
	}
	return http.Header{"Authorization": {"Bearer " + g.Token}}
}

// request copies an answer to w, and returns its status.
func (n *node) request(g guest, method, path string, body any, w io.Writer) (int, error) {
	var sent []byte
	if body != nil {
		sent, _ = json.Marshal(body) // only plain values are sent
	}
	req, err := http.NewRequestWithContext(n.b.Context(), method, n.url+path, bytes.NewReader(sent))
	if err != nil {
		return 0, err
	}
	req.Header = g.header()
	resp, err := n.http.Do(req)
	if err != nil {
		return 0, err
	}
	defer resp.Body.Close()
	_, err = io.Copy(w, resp.Body)
	return resp.StatusCode, err
}

// call makes a request that must succeed, and decodes its answer.
func call[T any](n *node, g guest, method, path string, body any) (answer T, err error) {
	var text bytes.Buffer
	status, err := n.request(g, method, path, body, &text)
	if err != nil || status >= http.StatusBadRequest {
		return answer, fmt.Errorf("%s %s: %d %s %w", method, path, status, &text, err)
	}
	err = json.Unmarshal(text.Bytes(), &answer)
	return answer, err
}

func (n *node) newGuest() (guest, error) {
	return call[guest](n, guest{}, http.MethodPost, "/players", nil)
}

func (n *node) mustGuest() guest {
	g, err := n.newGuest()
	check(n.b, err)
	return g
}

// room posts to a route that answers with a room, and returns its code.
func (n *node) room(g guest, path string, body any) (string, error) {
	m, err := call[message](n, g, http.MethodPost, path, body)
	return m.Room.Code, err
}

// each calls do for 0 to count-1, so many at a time.
func each(b *testing.B, count, atOnce int, do func(int) error) {
	b.Helper()
	var group errgroup.Group
	group.SetLimit(atOnce)
	for i := range count {
		group.Go(func() error { return do(i) })
	}
	check(b, group.Wait())
}

func check(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (n *node) report(d time.Duration, what string) {
	n.b.ReportMetric(float64(d)/float64(time.Millisecond), what+"-ms")
}
