package faults

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

var (
	seed     = flag.Uint64("seed", 1, "seed of the faults and of the racers' plans")
	prebuilt = flag.String("binary", "", "the impatience to test, in place of one built from this source")
)

// patience bounds every wait. It is reached only when something is broken.
const patience = 2 * time.Minute

// binary is the program under test.
var binary string

func TestMain(m *testing.M) {
	flag.Parse()
	if testing.Short() {
		return // every test here waits on real processes
	}
	if *prebuilt != "" {
		binary = *prebuilt
		os.Exit(m.Run())
	}
	dir, err := os.MkdirTemp("", "impatience-faults")
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	binary = filepath.Join(dir, "impatience")
	build := exec.CommandContext(context.Background(), "go", "build", "-buildvcs=false", "-o", binary, "../../../cmd/impatience")
	// As released. With cgo, each thread's 8 MiB of unused stack would count against the memory cap.
	build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	code := 1
	if build.Run() == nil {
		code = m.Run()
	}
	_ = os.RemoveAll(dir)
	os.Exit(code)
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// equal compares two values as they print, which puts maps in order.
func equal(t *testing.T, what string, got, want any) {
	t.Helper()
	if g, w := fmt.Sprintf("%+v", got), fmt.Sprintf("%+v", want); g != w {
		t.Errorf("%s:\n got %s\nwant %s", what, g, w)
	}
}

// eventually repeats try until it passes, and fails the test if it never does.
func eventually(t testing.TB, try func() error) {
	t.Helper()
	deadline := time.Now().Add(patience)
	for err := try(); err != nil; err = try() {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting: %v", err)
		}
		time.Sleep(50 * time.Millisecond)
	}
}

// spread describes some durations.
func spread(ds []time.Duration) string {
	if len(ds) == 0 {
		return "none"
	}
	slices.Sort(ds)
	at := func(percent int) time.Duration { return ds[(len(ds)-1)*percent/100].Round(time.Millisecond) }
	return fmt.Sprintf("%d, median %v, p99 %v, longest %v", len(ds), at(50), at(99), at(100))
}

// expect returns an error unless ok.
func expect(ok bool, format string, args ...any) error {
	if ok {
		return nil
	}
	return fmt.Errorf(format, args...)
}
