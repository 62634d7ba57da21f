// Package rapidseed makes property tests repeatable.
package rapidseed

import (
	"flag"
	"testing"

	_ "pgregory.net/rapid" // defines the flag
)

// Main runs a package's tests with a fixed seed for the property tests, so that
// every run tries the same cases unless -rapid.seed asks for others.
func Main(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}
