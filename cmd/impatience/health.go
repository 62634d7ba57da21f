package main

import (
	"context"
	"flag"
	"fmt"
	"net/http"
	"time"
)

const healthUsage = `Usage: impatience health [--addr HOST:PORT] [--domain NAME | --tls-cert FILE]

Exits 0 if the server at that address is alive. It is the container's health check.`

func runHealth(ctx context.Context, args []string, std streams) error {
	flags := flag.NewFlagSet("health", flag.ContinueOnError)
	var https httpsOptions
	https.addLocalFlags(flags)
	if err := parseOnlyFlags(flags, healthUsage, args, std); err != nil {
		return err
	}
	if err := fillFromEnvironment(flags); err != nil {
		return err
	}
	local, err := https.localServer(flags)
	if err != nil {
		return err
	}
	local.transport.TLSClientConfig.InsecureSkipVerify = true // the request holds no secret, on any address
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, local.url+"/healthz", http.NoBody)
	if err != nil {
		return err
	}
	resp, err := local.transport.RoundTrip(req)
	if err != nil {
		return fmt.Errorf("no server answers at %s: %w\n%s", local.url, err, noAnswerAdvice)
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return unexpectedStatus(req.URL.String(), resp)
	}
	return nil
}
