package main

import (
	"net/http"
	"net/http/pprof"

	"github.com/impatience-race/impatience/internal/app"
)

// serveMetrics serves --metrics-addr, if there is one, until stop is called.
func serveMetrics(node *app.App, ports *listeners) (stop func()) {
	if ports.metrics == nil {
		return func() {}
	}
	log := node.Telemetry.Log
	server := newHTTPServer(withProfiles(node.Metrics()), log)
	go func() { ports.failed <- server.Serve(ports.metrics) }()
	log.Info("serving metrics", "url", "http://"+ports.metrics.Addr().String()+"/metrics")
	return func() { _ = server.Close() } // a scrape that is cut off is made again
}

// withProfiles adds Go's profiles to the private listener's metrics. It leaves
// out the command line, which can hold the admin token and Redis's password.
func withProfiles(metrics http.Handler) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", metrics)
	mux.HandleFunc("/debug/pprof/", pprof.Index)
	mux.HandleFunc("/debug/pprof/profile", pprof.Profile)
	mux.HandleFunc("/debug/pprof/trace", pprof.Trace)
	return mux
}
