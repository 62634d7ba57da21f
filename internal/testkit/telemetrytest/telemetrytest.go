// Package telemetrytest lets a test read what a node has logged and counted.
package telemetrytest

import (
	"log/slog"
	"slices"
	"strings"
	"sync"

	"github.com/impatience-race/impatience/internal/telemetry"
)

// Recorder is a Telemetry that keeps its log.
type Recorder struct {
	*telemetry.Telemetry

	mu    sync.Mutex
	lines []string
}

// New returns an empty Recorder.
func New() *Recorder {
	r := &Recorder{}
	r.Telemetry = telemetry.New(slog.New(slog.NewTextHandler(r, nil)))
	return r
}

// Write takes one line of the log.
func (r *Recorder) Write(line []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lines = append(r.lines, string(line))
	return len(line), nil
}

// Logged returns how many lines of the log contain all of texts.
func (r *Recorder) Logged(texts ...string) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	n := 0
	for _, line := range r.lines {
		if !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(line, text) }) {
			n++
		}
	}
	return n
}

// Count returns a counter's value, by its name without the common prefix.
func (r *Recorder) Count(name string) int {
	families, _ := r.Registry.Gather() // a counter cannot fail, whatever else does
	for _, family := range families {
		if family.GetName() == "impatience_"+name {
			return int(family.GetMetric()[0].GetCounter().GetValue())
		}
	}
	panic("no counter " + name)
}
