package main

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

// isolate keeps the developer's own settings away from a test.
func isolate(t *testing.T) {
	t.Helper()
	for _, pair := range os.Environ() {
		if name, _, _ := strings.Cut(pair, "="); strings.HasPrefix(name, "IMPATIENCE_") || name == "REDIS_URL" || name == "PORT" {
			t.Setenv(name, "")
		}
	}
	t.Setenv("IMPATIENCE_ADDR", "127.0.0.1:0")
	t.Setenv("IMPATIENCE_DATA", t.TempDir())
}

// booted is a server that the real main is running.
type booted struct {
	url, greeting string
	log           *os.File
	stop          func()
}

func boot(t *testing.T, args ...string) booted {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	out, w := io.Pipe()
	log, err := os.CreateTemp(t.TempDir(), "log")
	if err != nil {
		t.Fatal(err)
	}
	status := make(chan int, 1)
	go func() {
		status <- run(ctx, args, streams{out: w, err: io.MultiWriter(log, t.Output())})
		_, _ = w.Close(), log.Close()
	}()
	b := booted{log: log, stop: sync.OnceFunc(func() {
		cancel()
		if got := <-status; got != 0 {
			t.Errorf("serve exited with %d", got)
		}
	})}
	t.Cleanup(b.stop)
	for lines := bufio.NewScanner(out); !strings.Contains(b.greeting, "Friends:") && lines.Scan(); {
		b.greeting += lines.Text() + "\n"
	}
	_, rest, ok := strings.Cut(b.greeting, "running at ")
	if !ok {
		t.Fatalf("no URL in %q", b.greeting)
	}
	b.url = strings.Fields(rest)[0]
	return b
}

func (b booted) stopAndReadLog(t *testing.T) string {
	t.Helper()
	b.stop()
	log, err := os.ReadFile(b.log.Name())
	if err != nil {
		t.Fatal(err)
	}
	return string(log)
}

// call makes a request that must succeed, and returns its body.
func (b booted) call(t *testing.T, method, path string) string {
	t.Helper()
	status, body := b.try(t, method, path)
	if status >= 300 {
		t.Fatalf("%s %s: %d %s", method, path, status, body)
	}
	return body
}

func (b booted) try(t *testing.T, method, path string) (int, string) {
	t.Helper()
	req, _ := http.NewRequestWithContext(t.Context(), method, b.url+path, http.NoBody)
	resp, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(req)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	body, _ := io.ReadAll(resp.Body)
	return resp.StatusCode, string(body)
}

func (b booted) newPlayer(t *testing.T) string {
	t.Helper()
	var made struct{ Player struct{ ID string } }
	if err := json.Unmarshal([]byte(b.call(t, "POST", "/api/v1/players")), &made); err != nil {
		t.Fatal(err)
	}
	return made.Player.ID
}

// exits runs a command that must exit with that status and say all of want.
func exits(t *testing.T, status int, args []string, want ...string) string {
	t.Helper()
	var stderr strings.Builder
	if got := run(t.Context(), args, streams{out: io.Discard, err: &stderr}); got != status {
		t.Errorf("%v exited with %d, want %d: %s", args, got, status, &stderr)
	}
	says(t, stderr.String(), want...)
	return stderr.String()
}

func says(t *testing.T, output string, want ...string) {
	t.Helper()
	for _, words := range want {
		if !strings.Contains(output, words) {
			t.Errorf("%q does not say %q", output, words)
		}
	}
}

func TestServeKeepsItsDataAndSaysHowToLetFriendsIn(t *testing.T) {
	isolate(t)
	first := boot(t)
	says(t, first.greeting, "embedded", "--addr 0.0.0.0:")
	id := first.newPlayer(t)
	addr := strings.TrimPrefix(first.url, "http://")
	exits(t, 0, []string{"health", "--addr", addr})
	exits(t, 1, []string{"--addr", addr}, "in use", "--addr")
	exits(t, 1, nil, "another Impatience", "--data")
	first.stop()

	says(t, boot(t, "serve").call(t, "GET", "/api/v1/players/"+id), id)
}

func TestServeUsesRedisFromTheEnvironment(t *testing.T) {
	isolate(t)
	t.Setenv("REDIS_URL", redistest.Start(t).URL())
	t.Setenv("IMPATIENCE_PUBLIC_URL", "https://ignored.example")
	b := boot(t, "--public-url", "https://cards.example/")
	says(t, b.greeting, "Redis at", "Friends: https://cards.example\n")
	b.call(t, "GET", "/readyz")
}

func TestMetricsMoveOffTheSiteAndLogsCanBeJSON(t *testing.T) {
	isolate(t)
	b := boot(t, "--metrics-addr", "127.0.0.1:0", "--log-format", "json")
	logged, err := os.ReadFile(b.log.Name())
	if err != nil {
		t.Fatal(err)
	}
	var line struct{ URL string }
	for text := range strings.Lines(string(logged)) {
		if err := json.Unmarshal([]byte(text), &line); err != nil {
			t.Fatalf("%s: %v", logged, err)
		}
	}
	says(t, string(logged), `"version":`, `"store":`, strings.TrimPrefix(b.url, "http://"))
	says(t, booted{url: line.URL}.call(t, "GET", ""), "impatience_sockets 0")
	if status, _ := b.try(t, "GET", "/metrics"); status != http.StatusNotFound {
		t.Errorf("the site answers /metrics with %d", status)
	}
}

func TestAFailureToStartIsJSONInAJSONLog(t *testing.T) {
	isolate(t)
	output := exits(t, 1, []string{"--log-format", "json", "--redis", "http://127.0.0.1"}, `"level":"ERROR"`, "bad Redis URL")
	if !json.Valid([]byte(output)) {
		t.Errorf("%q is not one JSON value", output)
	}
}

func TestAnUnreachableRedisIsAnErrorNotAFallback(t *testing.T) {
	isolate(t)
	// A listener that hangs up stands in for a port that is not Redis.
	l, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer l.Close()
	go func() {
		for conn, err := l.Accept(); err == nil; conn, err = l.Accept() {
			_ = conn.Close()
		}
	}()
	output := exits(t, 1, []string{"--redis", "redis://:hunter2@" + l.Addr().String()}, l.Addr().String(), "--redis", "IMPATIENCE_REDIS")
	if strings.Contains(output, "hunter2") {
		t.Errorf("the password is in %q", output)
	}
	if files, _ := os.ReadDir(os.Getenv("IMPATIENCE_DATA")); len(files) > 0 {
		t.Error("the embedded store was opened")
	}
	exits(t, 1, []string{"health", "--addr", l.Addr().String()}, "no server answers", "--addr")
}

func TestBadOptionsNameThemselves(t *testing.T) {
	isolate(t)
	for want, args := range map[string][]string{
		"dance":           {"dance"},
		"colour":          {"--colour"},
		"HOST:PORT":       {"--addr", "8080"},
		"up to 65535":     {"--addr", "127.0.0.1:99999"},
		"comes before":    {"--data", "x", "export"},
		"health --help":   {"health", "127.0.0.1:1"},
		"public-url":      {"--public-url", "cards.example"},
		"trusted-proxies": {"--trusted-proxies", "nginx"},
		"--countdown":     {"--countdown", "-1s"},
		"--admin-token":   {"--admin-token", "short"},
		"--log-format":    {"--log-format", "xml"},
		"--message-rate":  {"--message-rate", "0"},
		"plain hyphens":   {"–site-name", "Club"},
		"scheme and host": {"admin", "link", "--url", "127.0.0.1:1"},
	} {
		exits(t, 2, args, want)
	}
	t.Setenv("IMPATIENCE_COUNTDOWN", "soon")
	exits(t, 2, nil, "IMPATIENCE_COUNTDOWN")
}

func TestAFolderIsNotMadeUnderANameThatAShellWouldHaveMended(t *testing.T) {
	isolate(t)
	t.Chdir(t.TempDir())
	for _, name := range []string{"~/club", `"club"`, "'club'", " club", "club\r"} {
		for _, args := range [][]string{{"--data"}, {"--backup-dir"}, {"import", "--data"}} {
			exits(t, 2, append(args, name), "no such folder")
		}
	}
	if err := os.Mkdir("club ", 0o700); err != nil {
		t.Fatal(err)
	}
	says(t, boot(t, "--data", "club ").greeting, "club ")
}

func TestServeSaysWhenARedisOverrulesItsFolder(t *testing.T) {
	isolate(t)
	t.Setenv("REDIS_URL", redistest.Start(t).URL())
	says(t, boot(t, "--data", t.TempDir()).stopAndReadLog(t), "ignoring --data")
	if log := boot(t).stopAndReadLog(t); strings.Contains(log, "ignoring") {
		t.Errorf("a folder in the environment, as the image has, gets %q", log)
	}
}

func TestPortIsHonouredUnlessAnAddressIsGiven(t *testing.T) {
	isolate(t)
	t.Setenv("PORT", "9999")
	for _, want := range []string{"127.0.0.1:0", ":9999"} {
		if o, err := parseOptions(nil, streams{}); err != nil || o.addr != want {
			t.Errorf("got %q, %v; want %q", o.addr, err, want)
		}
		t.Setenv("IMPATIENCE_ADDR", "")
	}
}
