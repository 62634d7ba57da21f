package main

import (
	"cmp"
	"errors"
	"flag"
	"io"
	"log/slog"
	"net/netip"
	"os"
	"strings"
	"time"

	"github.com/impatience-race/impatience/internal/app"
)

const serveUsage = overview + `

Each flag of serve can also be set in the environment: --public-url is
IMPATIENCE_PUBLIC_URL, and so on. REDIS_URL and PORT are honoured too.`

const minAdminToken = 16

// options are the settings of serve.
type options struct {
	addr        string
	https       httpsOptions
	redis       string
	data        string
	backupDir   string
	metricsAddr string
	logFormat   string
	logLevel    slog.Level
	server      app.Config
	misspelt    []string // variables that look like settings, but are none
	dataIgnored bool     // --data was given as a flag, beside a Redis
}

func parseOptions(args []string, std streams) (options, error) {
	o := options{server: app.DefaultConfig()}
	c := &o.server
	flags := flag.NewFlagSet("serve", flag.ContinueOnError)
	flags.StringVar(&o.addr, "addr", defaultAddr(), "listen on `HOST:PORT`; 0.0.0.0:8080 lets the network in")
	o.https.addFlags(flags)
	flags.StringVar(&o.redis, "redis", "", "keep everything in the Redis at `URL`")
	folderVar(flags, &o.data, "data", "impatience-data", "with no Redis, keep everything in `DIR`")
	folderVar(flags, &o.backupDir, "backup-dir", "", "write a backup to `DIR` every day, and keep the last seven")
	flags.Func("public-url", "players reach the site at `URL`, which may have a path; invites use it", func(text string) (err error) {
		c.PublicURL, err = parsePublicURL(text)
		return err
	})
	brandFlags(flags, &c.Brand)
	flags.Func("trusted-proxies", "believe X-Forwarded-* headers from these comma-separated `CIDRS`", func(text string) (err error) {
		c.TrustedProxies, err = parseProxies(text)
		return err
	})
	flags.StringVar(&c.AdminToken, "admin-token", "", "let `TOKEN` use impatience admin; the environment keeps it out of process lists")
	flags.StringVar(&c.JoinCode, "join-code", "", "make the site private: new players need `CODE`, or an invite link")
	durationVar(flags, &c.Countdown, "countdown", c.Countdown, "count down for `DURATION` before a race")
	flags.IntVar(&c.AddressLimit, "address-limit", c.AddressLimit, "let one address make `N` players, rooms or sockets at once; 0 for no limit")
	flags.IntVar(&c.MessageRate, "message-rate", c.MessageRate, "take `N` messages a second from one socket")
	flags.IntVar(&c.MaxWatchers, "max-watchers", c.MaxWatchers, "let `N` watch one room on this node")
	flags.StringVar(&o.metricsAddr, "metrics-addr", "", "serve /metrics and Go's profiles on `HOST:PORT`, not on the site")
	flags.StringVar(&o.logFormat, "log-format", "text", "write logs as `FORMAT`: text or json")
	flags.Var((*levelValue)(&o.logLevel), "log-level", "log from `LEVEL` up: debug, info, warn or error")

	operands, err := parseFlags(flags, serveUsage, args, std)
	if err != nil {
		return o, err
	}
	dataGiven := isSet(flags, "data")
	if err := fillFromEnvironment(flags); err != nil {
		return o, err
	}
	if err := checkJoinCode(flags, c.JoinCode); err != nil {
		return o, err
	}
	o.misspelt = unknownVariables(flags)
	o.redis = cmp.Or(o.redis, os.Getenv("REDIS_URL"))
	o.dataIgnored = dataGiven && o.redis != ""
	c.AdminToken = strings.TrimSpace(c.AdminToken) // as a header's value is
	c.PrivateMetrics = o.metricsAddr != ""

	switch {
	case len(operands) > 0:
		return o, usageErrorf("serve takes only flags; see impatience --help\n" +
			`Put a value that has spaces in quotes, as in --site-name "Friday Club". Any other command comes before its flags`)
	case c.Countdown < 0 || c.Countdown > time.Minute:
		return o, usageErrorf("--countdown must be from 0s to 1m, not %v", c.Countdown)
	case c.AddressLimit < 0 || c.MaxWatchers < 0:
		return o, usageErrorf("--address-limit and --max-watchers cannot be negative")
	case c.AdminToken != "" && len(c.AdminToken) < minAdminToken:
		return o, usageErrorf("--admin-token must have at least %d characters", minAdminToken)
	case o.logFormat != "text" && o.logFormat != "json":
		return o, usageErrorf("--log-format is text or json, not %q", o.logFormat)
	case c.MessageRate < 1:
		return o, usageErrorf("--message-rate must be at least 1")
	}
	err = o.completeHTTPS(flags)
	return o, err
}

func (o options) logger(w io.Writer) *slog.Logger {
	level := &slog.HandlerOptions{Level: o.logLevel}
	if o.logFormat == "json" {
		return slog.New(slog.NewJSONHandler(w, level))
	}
	return slog.New(slog.NewTextHandler(w, level))
}

func parseProxies(text string) ([]netip.Prefix, error) {
	var proxies []netip.Prefix
	for _, field := range strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ' ' }) {
		if addr, err := netip.ParseAddr(field); err == nil {
			proxies = append(proxies, netip.PrefixFrom(addr, addr.BitLen()))
		} else if prefix, err := netip.ParsePrefix(field); err == nil {
			proxies = append(proxies, prefix)
		} else {
			return nil, errors.New("want addresses or ranges, such as 127.0.0.1,10.0.0.0/8")
		}
	}
	return proxies, nil
}
