package player_test

import (
	"log/slog"
	"slices"
	"strconv"
	"testing"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/store/testbed"
	"github.com/impatience-race/impatience/internal/telemetry"
)

// household is one player and the tokens of their devices, which are named "0", "1" and so on.
type household struct {
	*player.Service
	t      *testing.T
	store  store.Store
	id     string
	tokens []string
}

func newHousehold(t *testing.T, devices int) *household {
	t.Helper()
	t.Parallel()
	st := testbed.Embedded(t)
	h := &household{Service: player.NewService(st, telemetry.New(slog.New(slog.DiscardHandler))), t: t, store: st}
	p, token, err := h.Create(t.Context(), player.Edits{DeviceName: "0"})
	h.check(err)
	h.id, h.tokens = p.ID, []string{token}
	for i := 1; i < devices; i++ {
		code, err := h.NewRecoveryCode(t.Context(), h.id)
		h.check(err)
		_, token, err := h.Recover(t.Context(), code, strconv.Itoa(i))
		h.check(err)
		h.tokens = append(h.tokens, token)
	}
	return h
}

func (h *household) check(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

func (h *household) deviceID(i int) string {
	h.t.Helper()
	account, err := h.Authenticate(h.t.Context(), h.tokens[i])
	h.check(err)
	return account.DeviceID
}

func (h *household) lists(want ...string) {
	h.t.Helper()
	account, err := h.Get(h.t.Context(), h.id)
	h.check(err)
	var names []string
	for _, d := range account.Devices {
		names = append(names, d.Name)
	}
	if !slices.Equal(names, want) {
		h.t.Errorf("the devices are %q, want %q", names, want)
	}
}

func TestOneDeviceTooManySignsOutTheOldest(t *testing.T) {
	newHousehold(t, 11).lists("10", "9", "8", "7", "6", "5", "4", "3", "2", "1")
}

func TestTheLastDeviceNeedsARecoveryCodeToSignOut(t *testing.T) {
	h := newHousehold(t, 1)
	if err := h.SignOut(t.Context(), h.id, h.deviceID(0)); refusal.CodeOf(err) != refusal.WrongPhase {
		t.Errorf("with no recovery code, got %v", err)
	}
	_, err := h.NewRecoveryCode(t.Context(), h.id)
	h.check(err)
	h.check(h.SignOut(t.Context(), h.id, h.deviceID(0)))
	h.lists()
}

func TestTokensOfAReleaseWithoutDevicesCanBeSignedOut(t *testing.T) {
	h := newHousehold(t, 2)
	first := h.deviceID(0)
	// Such a release drops the descriptions when it rewrites a player.
	records := store.Table[map[string]any]{Records: h.store, Format: keys.Player}
	rec, version, err := records.Get(t.Context(), h.id)
	h.check(err)
	delete(rec, "devices")
	_, err = records.Put(t.Context(), h.id, rec, version)
	h.check(err)

	h.lists("", "")
	h.check(h.SignOut(t.Context(), h.id, first))
	if _, err := h.Authenticate(t.Context(), h.tokens[0]); refusal.CodeOf(err) != refusal.Unauthorized {
		t.Errorf("the signed-out token gives %v", err)
	}
	if h.deviceID(1) == first {
		t.Error("two devices share an id")
	}
}
