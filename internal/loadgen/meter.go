package loadgen

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/procfs"
	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"
)

const meterTimeout = 10 * time.Second

// reading is what a process had used by some time. The zero value means that it could not be read.
type reading struct {
	at         time.Time
	cpuSeconds float64
	rssBytes   float64
}

// readings are those of every process, taken together.
type readings struct{ server, redis, proxy, generator reading }

// meter reads what the server, its Redis, its proxy and the generator have used.
type meter struct {
	site    site
	metrics string
	token   string        // a player's, if the metrics are those of a private site
	redis   *redis.Client // nil if it is not measured
	proxy   int           // a process id, or 0
}

func newMeter(s site, p Plan) (*meter, error) {
	m := &meter{site: s, metrics: cmp.Or(p.Metrics, s.at("/metrics", "").String()), proxy: p.ProxyPID}
	if _, err := processUsage(m.proxy); m.proxy != 0 && err != nil {
		return nil, fmt.Errorf("--proxy-pid must be a process on this machine, which must run Linux: %w", err)
	}
	if p.Redis != "" {
		options, err := redisOptions(p.Redis)
		if err != nil {
			return nil, err
		}
		m.redis = redis.NewClient(options)
	}
	return m, nil
}

func redisOptions(url string) (*redis.Options, error) {
	options, err := redis.ParseURL(url)
	if err != nil {
		// The parser's error would repeat any password.
		return nil, errors.New("--redis must be the URL of one Redis, such as redis://127.0.0.1:6379")
	}
	options.DisableIdentity, options.ContextTimeoutEnabled = true, true
	options.MaxRetries, options.DialerRetries = -1, 1
	options.MaintNotificationsConfig = &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}
	return options, nil
}

func (m *meter) close() {
	if m.redis != nil {
		_ = m.redis.Close()
	}
}

// read ignores the cancellation of ctx, since an interrupted run is reported too.
func (m *meter) read(ctx context.Context) (r readings, serverErr, redisErr error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), meterTimeout)
	defer cancel()
	r.generator = ownUsage()
	r.proxy, _ = processUsage(m.proxy) // the report warns of a failure
	r.redis, redisErr = m.readRedis(ctx)
	r.server, serverErr = m.readServer(ctx)
	return r, serverErr, redisErr
}

func (m *meter) readServer(ctx context.Context) (reading, error) {
	_, page, err := m.site.do(ctx, http.MethodGet, m.metrics, m.token, nil)
	if err != nil {
		return reading{}, fmt.Errorf("cannot read %s: %w", m.metrics, withoutAddresses(err))
	}
	cpu, ok := findMetric(page, "process_cpu_seconds_total ")
	if !ok {
		return reading{}, fmt.Errorf("%s has no process_cpu_seconds_total", m.metrics)
	}
	rss, _ := findMetric(page, "process_resident_memory_bytes ")
	return reading{time.Now(), cpu, rss}, nil
}

func (m *meter) readRedis(ctx context.Context) (reading, error) {
	if m.redis == nil {
		return reading{}, nil
	}
	page, err := m.redis.Info(ctx, "cpu").Bytes()
	if err != nil {
		return reading{}, fmt.Errorf("cannot read INFO from --redis: %w", err)
	}
	system, _ := findMetric(page, "used_cpu_sys:")
	user, ok := findMetric(page, "used_cpu_user:")
	if !ok {
		return reading{}, errors.New("the INFO of --redis has no used_cpu_user")
	}
	return reading{at: time.Now(), cpuSeconds: system + user}, nil
}

func processUsage(pid int) (reading, error) {
	process, err := procfs.NewProc(pid)
	if err != nil {
		return reading{}, err
	}
	stat, err := process.Stat()
	if err != nil {
		return reading{}, err
	}
	return reading{at: time.Now(), cpuSeconds: stat.CPUTime()}, nil
}

// findMetric returns the number on the line that begins with label.
func findMetric(page []byte, label string) (float64, bool) {
	for line := range bytes.Lines(page) {
		if value, ok := bytes.CutPrefix(line, []byte(label)); ok {
			n, err := strconv.ParseFloat(string(bytes.TrimSpace(value)), 64)
			return n, err == nil
		}
	}
	return 0, false
}
