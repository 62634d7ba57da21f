package main

import (
	"context"
	"flag"
	"fmt"
	"net/http"
	"time"
)

const healthUsage = `Usage: impatience health [--addr HOST:PORT]

Exits 0 if the server at that address is alive. It is the container's health check.`

func runHealth(ctx context.Context, args []string, std streams) error {
	flags := flag.NewFlagSet("health", flag.ContinueOnError)
	addr := flags.String("addr", defaultAddr(), "`HOST:PORT` that the server listens on")
	if err := parseOnlyFlags(flags, healthUsage, args, std); err != nil {
		return err
	}
	if err := fillFromEnvironment(flags); err != nil {
		return err
	}
	site, err := localURL(*addr)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, site+"/healthz", http.NoBody)
	if err != nil {
		return err
	}
	resp, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(req)
	if err != nil {
		return fmt.Errorf("no server answers at %s: %w\nIf it listens elsewhere, give that address with --addr", site, err)
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answered %s", req.URL, resp.Status)
	}
	return nil
}
