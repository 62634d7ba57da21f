package telemetry_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/impatience-race/impatience/internal/testkit/telemetrytest"
)

func TestScrapesShareAReadingOfTheStoreAndGiveUpOnASilentOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, reads := telemetrytest.New(), 0
		r.Stored(map[string]string{"cups": "Cups."}, func(ctx context.Context) map[string]float64 {
			reads++
			<-ctx.Done()
			return nil
		})
		start := time.Now()
		for range 3 {
			if _, err := r.Registry.Gather(); err != nil {
				t.Error(err)
			}
		}
		if took := time.Since(start); reads != 1 || took >= time.Second {
			t.Errorf("three scrapes made %d readings in %v", reads, took)
		}
	})
}
