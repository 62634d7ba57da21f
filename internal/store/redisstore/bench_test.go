package redisstore

import (
	"testing"

	"github.com/impatience-race/impatience/internal/store/storetest"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

// openDeployed opens a Redis that syncs its file as a deployed one does.
func openDeployed(b *testing.B) *Store {
	b.Helper()
	return open(b, redistest.Start(b, "appendfsync everysec").URL())
}

func BenchmarkAppend(b *testing.B) { storetest.BenchmarkAppend(b, openDeployed(b)) }

func BenchmarkRanking(b *testing.B) { storetest.BenchmarkRanking(b, openDeployed(b), 1_000_000) }
