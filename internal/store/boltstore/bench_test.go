package boltstore

import (
	"testing"

	"github.com/impatience-race/impatience/internal/store/storetest"
)

func BenchmarkAppend(b *testing.B) { storetest.BenchmarkAppend(b, open(b, b.TempDir())) }

func BenchmarkRanking(b *testing.B) { storetest.BenchmarkRanking(b, open(b, b.TempDir()), 100_000) }
