package rooms_test

import (
	"testing"

	"github.com/impatience-race/impatience/internal/testkit/rapidseed"
)

func TestMain(m *testing.M) { rapidseed.Main(m) }
