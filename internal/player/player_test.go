package player

import (
	"log/slog"
	"testing"

	"github.com/google/uuid"

	"github.com/impatience-race/impatience/internal/player/usertext"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/store/boltstore"
	"github.com/impatience-race/impatience/internal/telemetry"
)

func TestAStoredNameOutlivesTheRuleThatNowRefusesIt(t *testing.T) {
	db, err := boltstore.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	s := NewService(db, telemetry.New(slog.New(slog.DiscardHandler)))
	rec := record{ID: uuid.NewString(), Name: usertext.DeletedName, TimeZone: "UTC"}
	if _, err := s.players.Put(t.Context(), rec.ID, rec, 0); err != nil {
		t.Fatal(err)
	}

	got, err := s.Edit(t.Context(), rec.ID, Edits{TimeZone: new("Europe/Paris")})
	if got != rec.player() || err != nil {
		t.Errorf("changing the time zone gives %v, %v; want %v", got, err, rec.player())
	}
	if _, _, err := s.Create(t.Context(), Edits{Name: &rec.Name}); refusal.CodeOf(err) != refusal.BadRequest {
		t.Errorf("a new player of that name gives %v; want a refusal", err)
	}
}
