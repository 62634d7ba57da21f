package main

import (
	"context"
	"flag"
	"fmt"
	"log/slog"

	"github.com/impatience-race/impatience/internal/loadgen/floor"
)

const floorUsage = `Usage: impatience load floor [--addr HOST:PORT]

Runs the load generator's baseline until it is interrupted: a WebSocket server that
reads each move and acknowledges it, with no rules, store or progress.`

func runFloor(ctx context.Context, args []string, std streams) error {
	flags := flag.NewFlagSet("load floor", flag.ContinueOnError)
	addr := flags.String("addr", "127.0.0.1:8081", "listen on `HOST:PORT`")
	if err := parseOnlyFlags(flags, floorUsage, args, std); err != nil {
		return err
	}
	listener, err := listen(ctx, "--addr", *addr)
	if err != nil {
		return err
	}
	server := newHTTPServer(floor.Handler(), slog.New(slog.NewTextHandler(std.err, nil)))
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	fmt.Fprintf(std.out, "The floor is running at http://%s\n", listener.Addr())
	if err := server.Serve(listener); ctx.Err() == nil {
		return err
	}
	return nil
}
