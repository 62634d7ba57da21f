// Package loadgen plays real races against a site, over the public protocol, and
// reports what they cost. The load is open-loop: each move is scheduled in advance,
// is sent then even if earlier ones are unacknowledged, and is timed from then.
//
// Start at [Run]. A driver steps through the stages of a run, while a generator
// runs every client from one event loop.
package loadgen

import (
	"errors"
	"fmt"
	"net/url"
	"time"

	"github.com/impatience-race/impatience/engine"
)

// The limits that docs/contributors/protocol.md gives.
const (
	maxSeats     = 100
	maxRaceMoves = 2000
	maxTimeLimit = 30 * time.Minute
)

const (
	maxSockets  = 1_000_000
	maxDuration = 24 * time.Hour
)

// Plan configures a run. Each field is the flag of that name in docs/operators/load-testing.md.
type Plan struct {
	Site     *url.URL
	Metrics  string // the site's own /metrics if empty
	Redis    string // not measured if empty
	ProxyPID int    // not measured if 0
	Game     *engine.Game

	JoinCode string // empty for a public site

	Racers    int
	RoomSize  int
	Interval  time.Duration
	RaceMoves int
	Heartbeat time.Duration
	Grain     time.Duration

	Ramp     time.Duration
	Warmup   time.Duration
	Duration time.Duration

	BigRoom       int
	Watchers      int
	BoardWatchers int
	Rated         bool
	Cut           bool
}

// Check says what is wrong with the plan, in terms of its flags.
func (p Plan) Check() error {
	switch {
	case p.Racers < 1:
		return errors.New("--racers must be at least 1")
	case p.RoomSize < 1 || p.RoomSize > maxSeats:
		return fmt.Errorf("--room-size must be from 1 to %d", maxSeats)
	case p.BigRoom < 0 || p.BigRoom > maxSeats:
		return fmt.Errorf("--big-room must be from 0 to %d", maxSeats)
	case p.Watchers < 0 || p.BoardWatchers < 0:
		return errors.New("--watchers and --board-watchers cannot be negative")
	case max(p.Racers, p.Watchers, p.BoardWatchers) > maxSockets:
		return fmt.Errorf("--racers, --watchers and --board-watchers are each limited to %d", maxSockets)
	case p.Interval < time.Millisecond || p.Interval > time.Minute:
		return errors.New("--interval must be from 1ms to 1m")
	case p.Grain < 0 || p.Grain > p.Interval:
		return errors.New("--grain must be from 0s to the --interval")
	case p.RaceMoves < 2 || p.RaceMoves > maxRaceMoves:
		return fmt.Errorf("--race-moves must be from 2 to %d", maxRaceMoves)
	case p.Heartbeat != 0 && p.Heartbeat < 100*time.Millisecond:
		return errors.New("--heartbeat must be 0s, for none, or at least 100ms")
	case p.Duration <= 0 || p.Duration > maxDuration:
		return errors.New("--duration must be above 0s and at most 24h")
	case min(p.Ramp, p.Warmup) < 0 || max(p.Ramp, p.Warmup) > maxDuration:
		return errors.New("--ramp and --warmup must be from 0s to 24h")
	case p.Watchers > 0 && p.BigRoom == 0:
		return errors.New("--watchers needs a --big-room to watch")
	case p.BoardWatchers > 0 && !p.Rated:
		return errors.New("--board-watchers needs --rated, which puts two players on the site's leaderboards")
	case p.Redis != "":
		_, err := redisOptions(p.Redis)
		return err
	}
	return nil
}

// sockets is how many the run holds open.
func (p Plan) sockets() int {
	n := p.Racers + p.BigRoom + p.Watchers + p.BoardWatchers
	if p.Rated {
		n += duelSeats
	}
	return n
}

// raceMoves is the length of a run, which ends before the time limit does.
func (p Plan) raceMoves() int {
	return min(p.RaceMoves, int((maxTimeLimit-time.Minute)/p.Interval))
}
