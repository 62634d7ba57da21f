package loadgen

import (
	"fmt"
	"math"
	"time"
)

// A generator that sends this late, or uses this much of a core, distorts its own measurements.
const (
	tooLateMs = 5
	tooBusy   = 0.8
)

// Report is what a run measured. docs/operators/load-testing.md explains each figure.
type Report struct {
	Site        string  `json:"site"`
	Floor       bool    `json:"floor"`
	Interrupted bool    `json:"interrupted"`
	Sockets     int     `json:"sockets"`
	IntervalMs  float64 `json:"intervalMs"`
	Seconds     float64 `json:"seconds"`
	// MovesPerSecond counts the acknowledged moves of every room.
	MovesPerSecond float64 `json:"movesPerSecond"`

	Rooms       Rooms      `json:"rooms"`
	BigRoom     *Rooms     `json:"bigRoom"`
	Leaderboard *Latency   `json:"leaderboard"`
	Start       Start      `json:"start"`
	Reconnect   *Reconnect `json:"reconnect"`

	Server       *Usage  `json:"server"`
	Memory       *Memory `json:"serverMemory"`
	Redis        *Usage  `json:"redis"`
	Proxy        *Usage  `json:"proxy,omitzero"`
	Generator    *Usage  `json:"generator"`
	SendLateness Latency `json:"sendLateness"`

	Errors   map[string]int `json:"errors"`
	Warnings []string       `json:"warnings"`
}

// Rooms is what happened in one kind of room.
type Rooms struct {
	Racers                int     `json:"racers"`
	Moves                 int     `json:"moves"`
	Acknowledged          int     `json:"acknowledged"`
	RacesEnded            int     `json:"racesEnded"`
	Ack                   Latency `json:"ack"`
	RivalSees             Latency `json:"rivalSees"`
	WatcherSees           Latency `json:"watcherSees"`
	ProgressFramesPerMove float64 `json:"progressFramesPerMove"`
}

// Start is how races began, over the whole run.
type Start struct {
	BoardLate Latency `json:"boardLate"`
	// SpreadMs runs from the first room's first start to the last room's.
	SpreadMs int64 `json:"spreadMs"`
}

// Reconnect is what followed the cutting of every socket.
type Reconnect struct {
	Cut     int     `json:"cut"`
	Resumed Latency `json:"resumed"`
}

// Usage is the CPU that a process used.
type Usage struct {
	Cores         float64 `json:"cores"`
	MicrosPerMove float64 `json:"microsPerMove"`
}

// Memory is the server's resident size.
type Memory struct {
	IdleBytes      float64 `json:"idleBytes"`
	LoadedBytes    float64 `json:"loadedBytes"`
	BytesPerSocket float64 `json:"bytesPerSocket"`
}

func (d *driver) report(interrupted bool) *Report {
	p := d.plan
	r := &Report{
		Site: p.Site.String(), Floor: d.isFloor, Interrupted: interrupted, Sockets: p.sockets(), IntervalMs: millis(p.Interval),
		Seconds:      (d.window.to - d.window.from).Round(time.Millisecond).Seconds(),
		Rooms:        d.ordinary.report(p.Racers),
		Start:        Start{d.startDelays.latency(), d.startSpread()},
		SendLateness: d.sendDelays.latency(),
		Errors:       d.errorCounts,
	}
	r.MovesPerSecond = ratio(float64(d.ordinary.acked+d.big.acked+d.duel.acked), r.Seconds)
	if p.BigRoom > 0 {
		r.BigRoom = new(d.big.report(p.BigRoom))
	}
	if p.BoardWatchers > 0 {
		r.Leaderboard = new(d.leaderboardDelays.latency())
	}
	if p.Cut {
		r.Reconnect = &Reconnect{d.cut, d.resumeDelays.latency()}
	}
	r.Server = usage(d.before.server, d.after.server, r.MovesPerSecond)
	r.Redis = usage(d.before.redis, d.after.redis, r.MovesPerSecond)
	r.Proxy = usage(d.before.proxy, d.after.proxy, r.MovesPerSecond)
	r.Generator = usage(d.before.generator, d.after.generator, r.MovesPerSecond)
	if idle, loaded := d.idle.server.rssBytes, d.after.server.rssBytes; idle > 0 && loaded > 0 {
		r.Memory = &Memory{idle, loaded, math.Round(max(loaded-idle, 0) / float64(r.Sockets))}
	}
	r.Warnings = d.warnings(r)
	return r
}

func (d *driver) warnings(r *Report) []string {
	warnings := []string{}
	warn := func(when bool, format string, args ...any) {
		if when {
			warnings = append(warnings, fmt.Sprintf(format, args...))
		}
	}
	measured := d.window.from != never
	warn(!measured, "The run ended before measuring began.")
	warn(measured && r.Rooms.Racers > 0 && r.Rooms.Moves == 0, "No move fell in the measured time; raise --duration or --race-moves.")
	warn(d.unackedMoves() > 0, "%d moves were never acknowledged; their times are how long they had waited.", d.unackedMoves())
	warn(d.resumeDelays.count < d.cut, "%d clients did not resume.", d.cut-d.resumeDelays.count)
	warn(r.SendLateness.P99 > tooLateMs, "The generator sent late, and the latencies include that. Give it a core to itself, or less to do.")
	warn(r.Generator != nil && r.Generator.Cores > tooBusy, "The generator is near the one core that it can use. Share the load between several.")
	warn(measured && r.Server == nil, "The server's CPU and memory could not be read from %s; see --metrics.", d.meter.metrics)
	warn(measured && d.plan.Redis != "" && r.Redis == nil, "Redis's CPU could not be read.")
	warn(measured && d.plan.ProxyPID != 0 && r.Proxy == nil, "The proxy's CPU could not be read.")
	warn(measured && r.Leaderboard != nil && r.Leaderboard.Count == 0, "The leaderboard did not change; measure for longer than a duel and its countdown, about 16 s.")
	return warnings
}

func (s *roomStats) report(racers int) Rooms {
	return Rooms{
		Racers: racers, Moves: s.moves, Acknowledged: s.acked, RacesEnded: s.races,
		Ack: s.acks.latency(), RivalSees: s.rivals.latency(), WatcherSees: s.watchers.latency(),
		ProgressFramesPerMove: ratio(float64(s.progressFrames), float64(s.moves)),
	}
}

func (g *generator) startSpread() int64 {
	var first, last int64 = math.MaxInt64, 0
	for _, r := range g.rooms {
		if r.races > 0 {
			first, last = min(first, r.firstStart), max(last, r.firstStart)
		}
	}
	return max(last-first, 0)
}

// usage divides rates, not totals, since a busy server is late to answer a request for its metrics.
func usage(before, after reading, movesPerSecond float64) *Usage {
	if before.at.IsZero() || after.at.IsZero() || after.cpuSeconds < before.cpuSeconds {
		return nil
	}
	cores := (after.cpuSeconds - before.cpuSeconds) / after.at.Sub(before.at).Seconds()
	return &Usage{ratio(cores, 1), ratio(cores*1e6, movesPerSecond)}
}

// ratio is a/b to three decimal places, or 0 if b is 0.
func ratio(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return math.Round(a/b*1000) / 1000
}
