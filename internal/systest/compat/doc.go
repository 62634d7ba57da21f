// Package compat has only tests. They hold today's code to the promise that
// whatever a release has stored opens whole in every later one.
//
// testdata has a folder for each release, which never changes once that is made.
// It holds a site as each store kept it, a backup, what the site then answered,
// and samples of values that are stored only for a moment. This makes the last
// folder in releases, and with -replace makes it again:
//
//	go test ./internal/systest/compat -run TestRecord -record
//
// The sites are set in the year 2100. Stored times are absolute, and a store's
// clock can be put forward but not back, so only a date to come lets every test
// run at the minute of the recording, with nothing expired and races under way.
package compat
