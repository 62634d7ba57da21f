package lobby_test

import (
	"testing"

	"github.com/impatience-race/impatience/internal/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m) }
