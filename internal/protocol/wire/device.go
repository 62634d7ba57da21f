package wire

import "github.com/impatience-race/impatience/internal/player"

// Device is one of the places where a player is signed in.
type Device struct {
	ID         string  `json:"id"`
	Name       *string `json:"name"`
	SignedInAt *int64  `json:"signedInAt"`
	Current    bool    `json:"current"`
}

// NewDevices returns an account's devices, and marks the one that is asking.
func NewDevices(account player.Account) []Device {
	return Each(account.Devices, func(d player.Device) Device {
		return Device{ID: d.ID, Name: OrNull(d.Name), SignedInAt: instant(d.SignedInAt), Current: d.ID == account.DeviceID}
	})
}
