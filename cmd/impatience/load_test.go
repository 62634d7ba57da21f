package main

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/impatience-race/impatience/internal/loadgen"
)

func TestLoadDrivesTheFloor(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	greeting, w := io.Pipe()
	status := make(chan int)
	go func() {
		got := run(ctx, []string{"load", "floor", "--addr", "127.0.0.1:0"}, streams{out: w, err: t.Output()})
		_ = w.Close()
		status <- got
	}()
	defer func() {
		stop()
		if got := <-status; got != 0 {
			t.Errorf("the floor exited with %d", got)
		}
	}()
	line, _ := bufio.NewReader(greeting).ReadString('\n')
	_, site, _ := strings.Cut(strings.TrimSpace(line), " at ")

	var out strings.Builder
	args := append([]string{"load", site}, strings.Fields("--racers 5 --interval 50ms --warmup 50ms --duration 200ms --json")...)
	if got := run(ctx, args, streams{out: &out, err: t.Output()}); got != 0 {
		t.Fatalf("load exited with %d", got)
	}
	var report loadgen.Report
	if err := json.Unmarshal([]byte(out.String()), &report); err != nil || !report.Floor || report.Rooms.Acknowledged != 20 {
		t.Errorf("want 20 moves acknowledged by a floor, got %s", &out)
	}
}

func TestLoadRefusesBadArguments(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the site was reached") }))
	defer server.Close()
	for args, want := range map[string]string{
		"":                        "URL of one site",
		"SITE/r/ABCDEF":           "not a site's URL",
		"SITE --racers 0":         "--racers",
		"SITE --room-size 101":    "--room-size",
		"SITE --interval 0s":      "--interval",
		"SITE --duration 0s":      "--duration",
		"SITE --race-moves 2001":  "--race-moves",
		"SITE --watchers 5":       "--big-room",
		"SITE --board-watchers 5": "--rated",
		"SITE --game snap":        "snap",
		"SITE --redis nowhere":    "--redis",
		"floor SITE":              "only flags",
	} {
		var complaint strings.Builder
		line := strings.Fields("load " + strings.ReplaceAll(args, "SITE", server.URL))
		if got := run(t.Context(), line, streams{out: io.Discard, err: &complaint}); got != 2 || !strings.Contains(complaint.String(), want) {
			t.Errorf("load %s: exit %d, %q; want 2, %q", args, got, &complaint, want)
		}
	}
}

func TestProfilesLeaveOutTheCommandLine(t *testing.T) {
	for path, want := range map[string]int{"/debug/pprof/heap": http.StatusOK, "/debug/pprof/cmdline": http.StatusNotFound} {
		w := httptest.NewRecorder()
		withProfiles(http.NotFoundHandler()).ServeHTTP(w, httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, http.NoBody))
		if w.Code != want {
			t.Errorf("%s: got %d, want %d", path, w.Code, want)
		}
	}
}
