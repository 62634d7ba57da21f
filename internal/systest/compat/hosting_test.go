package compat

import (
	"net/http"
	"testing"

	"github.com/impatience-race/impatience/internal/server/certs"
)

const (
	joinCode = "friday club"
	// A real certificate would bring a private key into the fixtures, and the store never looks inside one.
	certificatePath, certificate = "certificates/authority.test/cards.test/cards.test.crt", "in place of a certificate"
)

// operate stores what --domain and --join-code do.
func (s *story) operate() {
	check(s.t, certs.NewStorage(s.store).Store(s.t.Context(), certificatePath, []byte(certificate)))

	private := serveWithJoinCode(s.t, s.store, sunday, joinCode)
	defer private.stop()
	s.Invite = at[string](private.call(s.Ann, http.MethodGet, "me", nil), "invite")
}

func TestARestoredSiteKeepsItsCertificateAndItsInvites(t *testing.T) {
	eachRelease(t, func(t *testing.T, f fixtures) {
		if f == releases[0] {
			return // it had neither
		}
		r := f.recording(t, embeddedAnswers)
		s := serveWithJoinCode(t, f.imported(t, openEmbedded(t, t.TempDir())), r.At, joinCode)
		s.post(stranger, "players", object{"joinCode": r.Cast.Invite})

		stored, err := certs.NewStorage(s.store).Load(t.Context(), certificatePath)
		check(t, err)
		holds(t, "the certificate", string(stored), certificate)
	})
}
