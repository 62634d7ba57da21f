package main

import (
	"net/http"
	"net/http/pprof"
)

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
