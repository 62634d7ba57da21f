package main

import (
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/loadgen"
)

const loadUsage = `Usage: impatience load URL [flags]
       impatience load floor [--addr HOST:PORT]

Plays races against the site at URL, and reports their latency and cost. Ctrl-C
reports the run so far.

It creates players, private rooms and races on that site, and they stay there. No
race is rated or cleared, so ratings and leaderboards are untouched unless --rated
is given. For more than 200 clients, start the server with --address-limit 0.

The floor is a server that only acknowledges moves. Give its URL for a baseline.`

func runLoad(ctx context.Context, args []string, std streams) error {
	if len(args) > 0 && args[0] == "floor" {
		return runFloor(ctx, args[1:], std)
	}
	var plan loadgen.Plan
	flags := loadFlags(&plan)
	game := flags.String("game", "fourteen", "play the game with this `ID`")
	asJSON := flags.Bool("json", false, "write the report as JSON")
	quiet := flags.Bool("quiet", false, "write no progress lines")
	operands, err := parseFlags(flags, loadUsage, args, std)
	if err != nil {
		return err
	}
	if len(operands) != 1 {
		return usageErrorf("load takes the URL of one site, such as http://127.0.0.1:8080; see impatience load --help")
	}
	if plan.Site, err = parsePublicURL(operands[0]); err != nil {
		return usageErrorf("%q is not a site's URL: %w", operands[0], err)
	}
	if plan.Game, err = engine.GameByID(*game); err != nil {
		return usageError{err}
	}
	plan.JoinCode = cmp.Or(plan.JoinCode, os.Getenv("IMPATIENCE_JOIN_CODE"))
	if err := plan.Check(); err != nil {
		return usageError{err}
	}

	progress := std.err
	if *quiet {
		progress = io.Discard
	}
	report, err := loadgen.Run(ctx, plan, progress)
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted {
		return fmt.Errorf("%w\nUse the name on the certificate, and for a private authority set SSL_CERT_FILE to its root", err)
	}
	if err != nil {
		return err
	}
	if *asJSON {
		return json.NewEncoder(std.out).Encode(report)
	}
	report.Print(std.out)
	return nil
}

func loadFlags(p *loadgen.Plan) *flag.FlagSet {
	flags := flag.NewFlagSet("load", flag.ContinueOnError)
	flags.IntVar(&p.Racers, "racers", 80, "put `N` racers in ordinary rooms")
	flags.IntVar(&p.RoomSize, "room-size", 8, "seat `N` in each")
	durationVar(flags, &p.Interval, "interval", 2*time.Second, "have each racer move every `DURATION`")
	flags.IntVar(&p.RaceMoves, "race-moves", 60, "race again after `N` moves; 2000, the most, keeps one race going")
	durationVar(flags, &p.Heartbeat, "heartbeat", 3*time.Second, "ping after `DURATION` with no ack or ping, as a browser does; 0s for never")
	durationVar(flags, &p.Grain, "grain", time.Millisecond, "put moves on multiples of `DURATION`; 0s is smoother and costs more")
	durationVar(flags, &p.Ramp, "ramp", 2*time.Second, "spread the first starts over `DURATION`; 0s starts all at once")
	durationVar(flags, &p.Warmup, "warmup", 5*time.Second, "race for `DURATION` before measuring")
	durationVar(flags, &p.Duration, "duration", 30*time.Second, "measure for `DURATION`")
	flags.IntVar(&p.BigRoom, "big-room", 0, "add one room of `N` racers, reported apart")
	flags.IntVar(&p.Watchers, "watchers", 0, "have `N` watch the big room")
	flags.BoolVar(&p.Rated, "rated", false, "add two players who race rated duels, and are deleted at the end")
	flags.IntVar(&p.BoardWatchers, "board-watchers", 0, "have `N` watch the leaderboard that --rated changes")
	flags.BoolVar(&p.Cut, "cut", false, "drop every socket as measuring begins, and time the reconnects")
	flags.StringVar(&p.JoinCode, "join-code", "", "enter a private site with `CODE`; IMPATIENCE_JOIN_CODE sets it too")
	flags.StringVar(&p.Metrics, "metrics", "", "read the server's CPU and memory from `URL`, not the site's /metrics")
	flags.StringVar(&p.Redis, "redis", "", "read the CPU of the Redis at `URL`")
	flags.IntVar(&p.ProxyPID, "proxy-pid", 0, "read the CPU of a proxy on this machine, the process `PID`")
	return flags
}
