package player

import (
	"context"
	"crypto/rand"
	"slices"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/store"
)

const (
	maxDevices     = 10
	deviceIDLength = 16
)

// Device is a token that is signed in, without its secret.
//
// The hashes in a player's record decide which tokens work, for every release. The rest is
// only a description, which a token lacks if a release without devices made or rewrote it.
type Device struct {
	ID         string    `json:"id"`
	Name       string    `json:"name,omitzero"`
	SignedInAt time.Time `json:"signedInAt"`
}

// deviceID is the start of a token's hash, which gives away nothing of the token.
func deviceID(hashed string) string { return hashed[:min(len(hashed), deviceIDLength)] }

// HasDevice reports whether the device with that id is signed in.
func (a Account) HasDevice(id string) bool {
	return slices.ContainsFunc(a.Devices, func(d Device) bool { return d.ID == id })
}

// devices returns a Device for each token, the latest first.
func (rec *record) devices() []Device {
	devices := make([]Device, 0, len(rec.Tokens))
	for _, hashed := range slices.Backward(rec.Tokens) {
		device := Device{ID: deviceID(hashed)}
		if i := slices.IndexFunc(rec.Devices, func(d Device) bool { return d.ID == device.ID }); i >= 0 {
			device = rec.Devices[i]
		}
		devices = append(devices, device)
	}
	return devices
}

// newToken signs in another device. One too many signs out the oldest.
func (rec *record) newToken(deviceName string, now time.Time) string {
	token := rec.ID + "." + rand.Text()
	rec.Devices = append(rec.Devices, Device{ID: deviceID(hash(token)), Name: deviceName, SignedInAt: now})
	rec.setTokens(append(rec.Tokens[max(len(rec.Tokens)-maxDevices+1, 0):], hash(token)))
	return token
}

// setTokens also drops the descriptions of any other tokens.
func (rec *record) setTokens(hashes []string) {
	rec.Tokens = hashes
	rec.Devices = slices.DeleteFunc(rec.Devices, func(d Device) bool {
		return !slices.ContainsFunc(hashes, func(hashed string) bool { return deviceID(hashed) == d.ID })
	})
}

// SignOut retires the token of one of a player's devices. It is idempotent, and refuses
// to leave the player with no way in.
func (s *Service) SignOut(ctx context.Context, playerID, device string) error {
	_, err := s.update(ctx, playerID, func(rec *record) error {
		others := slices.DeleteFunc(slices.Clone(rec.Tokens), func(hashed string) bool { return deviceID(hashed) == device })
		switch {
		case len(others) == len(rec.Tokens):
			return store.ErrUnchanged
		case len(others) == 0 && rec.Recovery == "":
			return refusal.New(refusal.WrongPhase, "This is your only device. Make a recovery code first, or you could never sign in again.")
		}
		rec.setTokens(others)
		return nil
	})
	if err == nil {
		s.Announce(ctx, playerID)
	}
	return err
}
