package compat

import (
	"net/http"
	"testing"
)

func TestAReleasedTokenCanBeSignedOut(t *testing.T) {
	eachRelease(t, func(t *testing.T, f fixtures) {
		r := f.recording(t, embeddedAnswers)
		s, old := serve(t, f.embedded(t), r.At), r.Cast.Bob
		var device string
		for _, d := range at[[]any](s.call(old, http.MethodGet, "me/devices", nil), "devices") {
			if at[bool](d, "current") {
				device = at[string](d, "id")
			}
		}
		fresh := s.signIn("sessions", s.post(old, "me/recovery-code", nil).(object))
		s.call(old, http.MethodGet, "me/friends", nil)
		s.call(fresh, http.MethodDelete, "me/devices/"+device, nil)
		if status, answer := s.request(old, http.MethodGet, "me/friends", nil); status != http.StatusUnauthorized {
			t.Errorf("the signed-out token is answered with %d %v", status, answer)
		}
	})
}
