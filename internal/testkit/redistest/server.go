// Package redistest starts real Redis servers on loopback for tests, and a
// proxy that breaks connections to them. Everything ends with its test.
package redistest

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
)

// patience bounds every wait. It is reached only when something is broken.
const patience = time.Minute

var errPortTaken = errors.New("port taken")

// Server is one Redis process. Its methods belong to the test's goroutine.
type Server struct {
	t    testing.TB
	port int
	dir  string
	args []string
	kill func() // nil while stopped
}

// Start starts a Redis with an append-only file. Each of config is a line of
// redis.conf that overrides the defaults. The program is $REDIS_SERVER, or else
// redis-server on the PATH.
func Start(t testing.TB, config ...string) *Server {
	t.Helper()
	return start(t, nil, func(int) []string { return config })
}

// start starts a server whose config may depend on its port, and may reserve others.
func start(t testing.TB, args []string, config func(port int) []string) *Server {
	t.Helper()
	if testing.Short() {
		t.Skip("a real Redis runs in real time")
	}
	s := &Server{t: t, dir: t.TempDir()}
	file := filepath.Join(s.dir, "redis.conf")
	s.args = append([]string{file}, args...)
	t.Cleanup(s.Stop)

	err := errPortTaken
	for try := 0; errors.Is(err, errPortTaken) && try < 10; try++ {
		s.port = reservePort(t)
		lines := append([]string{
			"bind 127.0.0.1", fmt.Sprint("port ", s.port), `save ""`, "appendonly yes",
			// Redis then always writes before it answers, so killing it loses nothing.
			"appendfsync no",
			"repl-diskless-sync-delay 0",
		}, config(s.port)...)
		err = os.WriteFile(file, []byte(strings.Join(lines, "\n")+"\n"), 0o600)
		if err == nil {
			err = s.launch()
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// Addr returns the server's host and port.
func (s *Server) Addr() string { return loopback(s.port) }

// URL returns the server's redis:// URL.
func (s *Server) URL() string { return "redis://" + s.Addr() }

// Stop kills the server, if it is running, as a crash would. Its data stays.
func (s *Server) Stop() {
	if s.kill != nil {
		s.kill()
		s.kill = nil
	}
}

// Restart stops the server if it is running, and starts it on the same port and data.
func (s *Server) Restart() {
	s.t.Helper()
	s.Stop()
	if err := s.launch(); err != nil {
		s.t.Fatal(err)
	}
}

// Do runs one command as the default user and returns its reply, failing the test on an error.
func (s *Server) Do(command ...any) any {
	s.t.Helper()
	reply, err := s.try(command...)
	if err != nil {
		s.t.Fatalf("%v: %v", command, err)
	}
	return reply
}

// Stat returns the number that follows a name in INFO, such as "used_cpu_sys:" or
// "cmdstat_publish:calls=". It is 0 if the name is not there.
func (s *Server) Stat(name string) (n float64) {
	s.t.Helper()
	_, rest, _ := strings.Cut(fmt.Sprint(s.Do("info", "everything")), "\n"+name)
	_, _ = fmt.Sscan(rest, &n)
	return n
}

func (s *Server) try(command ...any) (any, error) {
	client := redis.NewClient(&redis.Options{
		Addr: s.Addr(), Protocol: 2, DisableIdentity: true, MaxRetries: -1, ReadTimeout: patience,
	})
	defer func() { _ = client.Close() }()
	reply, err := client.Do(context.Background(), command...).Result()
	if errors.Is(err, redis.Nil) {
		err = nil
	}
	return reply, err
}

// await repeats command until its reply contains want.
func (s *Server) await(want string, command ...any) {
	s.t.Helper()
	s.poll(func() error {
		reply, err := s.try(command...)
		if err != nil || !strings.Contains(fmt.Sprint(reply), want) {
			return errors.Join(fmt.Errorf("%v answered %v, not %q", command, reply, want), err)
		}
		return nil
	})
}

// poll repeats check until it passes, and fails the test if it never does.
func (s *Server) poll(check func() error) {
	s.t.Helper()
	deadline := time.Now().Add(patience)
	for err := check(); err != nil; err = check() {
		if time.Now().After(deadline) {
			s.t.Fatalf("gave up waiting: %v", err)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// launch runs the process until it says that it is ready. Its own word is the
// only proof that what listens on the port is this server.
func (s *Server) launch() error {
	program, err := exec.LookPath(cmp.Or(os.Getenv("REDIS_SERVER"), "redis-server"))
	if err != nil {
		return fmt.Errorf("these tests need Redis 7.0 or later: run `apt install redis-server` or `brew install redis`, or set REDIS_SERVER to the program's path: %w", err)
	}
	out := &output{ready: make(chan struct{})}
	ctx, kill := context.WithCancel(context.Background())
	cmd := exec.CommandContext(ctx, program, s.args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = s.dir, out, out
	DieWithParent(cmd)

	exited := make(chan struct{})
	go func() {
		// The parent that DieWithParent means is the thread, so it has to outlive the process.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err = cmd.Run()
		close(exited)
	}()
	s.kill = func() { kill(); <-exited }
	select {
	case <-out.ready:
		return nil
	case <-exited:
	case <-time.After(patience):
	}
	s.Stop()
	if bytes.Contains(out.text, []byte("Address already in use")) {
		err = errPortTaken
	}
	return fmt.Errorf("%s did not start: %w\n%s", program, err, out.text)
}

// output keeps what a server prints until it is ready.
type output struct {
	text    []byte
	isReady bool
	ready   chan struct{}
}

func (o *output) Write(p []byte) (int, error) {
	if !o.isReady {
		o.text = append(o.text, p...)
		o.isReady = bytes.Contains(o.text, []byte("Ready to accept connections")) ||
			bytes.Contains(o.text, []byte("+monitor master"))
		if o.isReady {
			close(o.ready)
		}
	}
	return len(p), nil
}
