package telemetry

import (
	"context"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
)

const (
	// storedFor is how long a reading of the store serves every scrape, since anyone may scrape.
	storedFor = time.Second
	// readTimeout keeps a silent store from holding up the metrics that report it.
	readTimeout = 500 * time.Millisecond
)

// Count adds a gauge whose value is asked for at each scrape. count must not wait.
func (t *Telemetry) Count(name, help string, count func() int) {
	opts := prometheus.GaugeOpts{Name: prefix + name, Help: help}
	t.Registry.MustRegister(prometheus.NewGaugeFunc(opts, func() float64 { return float64(count()) }))
}

// Stored adds gauges whose values are in the store. help has their descriptions by name,
// and read returns their values by name. A scrape lacks those that read leaves out.
func (t *Telemetry) Stored(help map[string]string, read func(context.Context) map[string]float64) {
	g := &storedGauges{descs: map[string]*prometheus.Desc{}, read: read}
	for name, text := range help {
		g.descs[name] = prometheus.NewDesc(prefix+name, text, nil, nil)
	}
	t.Registry.MustRegister(g)
}

type storedGauges struct {
	descs map[string]*prometheus.Desc
	read  func(context.Context) map[string]float64

	mu     sync.Mutex
	values map[string]float64
	readAt time.Time
}

func (g *storedGauges) Describe(descs chan<- *prometheus.Desc) {
	for _, desc := range g.descs {
		descs <- desc
	}
}

func (g *storedGauges) Collect(metrics chan<- prometheus.Metric) {
	for name, value := range g.current() {
		metrics <- prometheus.MustNewConstMetric(g.descs[name], prometheus.GaugeValue, value)
	}
}

func (g *storedGauges) current() map[string]float64 {
	g.mu.Lock()
	defer g.mu.Unlock()
	if time.Since(g.readAt) >= storedFor {
		ctx, cancel := context.WithTimeout(context.Background(), readTimeout)
		defer cancel()
		g.values = g.read(ctx)
		g.readAt = time.Now()
	}
	return g.values
}
