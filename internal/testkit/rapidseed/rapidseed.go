// Package rapidseed makes property tests repeatable.
package rapidseed

import (
	"flag"
	"testing"

	_ "pgregory.net/rapid" // defines the flag
)

// Fix gives the property tests a fixed seed, so that every run tries the same
// cases unless -rapid.seed asks for others. Call it in TestMain.
func Fix() {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}

// Main is a TestMain that only calls Fix.
func Main(m *testing.M) {
	Fix()
	m.Run()
}
