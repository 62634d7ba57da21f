// Package telemetry is how a node reports on itself: its log, and its metrics for
// Prometheus. No label names a room or a player, so the number of series is fixed.
package telemetry

import (
	"log/slog"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// prefix begins the name of each of our own metrics.
const prefix = "impatience_"

// Telemetry is one node's log and metrics.
type Telemetry struct {
	Log      *slog.Logger
	Registry *prometheus.Registry

	Sockets        prometheus.Gauge
	RacesFollowed  prometheus.Gauge
	RacesEnded     prometheus.Counter
	MoveSeconds    prometheus.Histogram
	MovesRefused   prometheus.Counter
	StoreErrors    prometheus.Counter
	InternalErrors prometheus.Counter

	mu       sync.Mutex
	loggedAt map[string]time.Time // by line
}

// New returns a Telemetry that writes to log, with its metrics at zero.
func New(log *slog.Logger) *Telemetry {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(prometheus.WrapRegistererWithPrefix(prefix, registry))
	gauge := func(name, help string) prometheus.Gauge {
		return with.NewGauge(prometheus.GaugeOpts{Name: name, Help: help})
	}
	counter := func(name, help string) prometheus.Counter {
		return with.NewCounter(prometheus.CounterOpts{Name: name, Help: help})
	}
	return &Telemetry{
		Log:            log,
		Registry:       registry,
		loggedAt:       map[string]time.Time{},
		Sockets:        gauge("sockets", "Open WebSockets."),
		RacesFollowed:  gauge("races_followed", "Races that this node follows, finished ones whose results are on show included."),
		RacesEnded:     counter("races_ended_total", "Races whose result this node wrote. The sum over nodes counts each race once."),
		MovesRefused:   counter("moves_refused_total", "Moves from clients that were refused."),
		StoreErrors:    counter("store_errors_total", "Requests, moves and background checks that failed because the store was unavailable."),
		InternalErrors: counter("internal_errors_total", "Requests, moves and background checks that failed for any other cause, which is logged."),
		MoveSeconds: with.NewHistogram(prometheus.HistogramOpts{
			Name:    "move_seconds",
			Help:    "Time from reading a client's move to queueing its acknowledgement.",
			Buckets: prometheus.ExponentialBuckets(0.00025, 2, 14),
		}),
	}
}
