package main

import (
	"cmp"
	"context"
	"flag"
	"log/slog"
	"os"

	"github.com/impatience-race/impatience/internal/backup"
	"github.com/impatience-race/impatience/internal/store"
)

// parseStoreOptions reads the flags and variables that choose a store, as serve
// does. The one difference is that --data overrules a Redis in the environment,
// since a pipe from one store to the other has the same environment at both ends.
func parseStoreOptions(command, usage string, args []string, std streams) (options, error) {
	var o options
	flags := flag.NewFlagSet(command, flag.ContinueOnError)
	flags.StringVar(&o.redis, "redis", "", "use the Redis at `URL`")
	folderVar(flags, &o.data, "data", "impatience-data", "use the embedded store in `DIR`")
	operands, err := parseFlags(flags, usage, args, std)
	if err != nil {
		return o, err
	}
	dataGiven := isSet(flags, "data")
	switch {
	case len(operands) > 0:
		return o, usageErrorf("%s takes no file name: redirect to or from the file; see impatience %[1]s --help", command)
	case dataGiven && o.redis != "":
		return o, usageErrorf("give --redis or --data, not both")
	case dataGiven:
		return o, nil
	}
	err = fillFromEnvironment(flags)
	o.redis = cmp.Or(o.redis, os.Getenv("REDIS_URL"))
	return o, err
}

// offerExports lets impatience export reach an embedded store, which no other
// process can open, until stop is called.
func offerExports(ctx context.Context, o options, st store.Portable, log *slog.Logger) (stop func()) {
	if o.redis != "" {
		return func() {}
	}
	stop, err := backup.Serve(ctx, o.data, st, log)
	if err != nil {
		log.Warn("impatience export will work only while this server is stopped", "error", err)
		return func() {}
	}
	return stop
}
