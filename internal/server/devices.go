package server

import (
	"net/http"
	"strings"

	"github.com/impatience-race/impatience/internal/protocol/wire"
)

// A User-Agent also names the products that it descends from, so the first match counts.
var (
	browserMarks = [][2]string{
		{"Edg", "Edge"},
		{"OPR/", "Opera"},
		{"SamsungBrowser/", "Samsung Internet"},
		{"Firefox/", "Firefox"},
		{"FxiOS/", "Firefox"},
		{"Chrome/", "Chrome"},
		{"CriOS/", "Chrome"},
		{"Safari/", "Safari"},
	}
	systemMarks = [][2]string{
		{"iPhone", "iPhone"},
		{"iPad", "iPad"},
		{"Android", "Android"},
		{"Windows", "Windows"},
		{"CrOS", "ChromeOS"},
		{"Macintosh", "Mac"},
		{"Linux", "Linux"},
	}
)

// deviceName returns enough for a player to tell their devices apart, such as "Firefox
// on Linux", or "". It is made of fixed words, so nothing of the header itself is stored.
func deviceName(userAgent string) string {
	var words []string
	for _, marks := range [][][2]string{browserMarks, systemMarks} {
		for _, mark := range marks {
			if strings.Contains(userAgent, mark[0]) {
				words = append(words, mark[1])
				break
			}
		}
	}
	return strings.Join(words, " on ")
}

func (s *Server) listDevices(w http.ResponseWriter, r *http.Request) error {
	account, err := s.requirePlayer(r)
	if err != nil {
		return err
	}
	return respond(w, http.StatusOK, object{"devices": wire.NewDevices(account)})
}

func (s *Server) signOutDevice(w http.ResponseWriter, r *http.Request) error {
	account, err := s.requirePlayer(r)
	if err != nil {
		return err
	}
	others, err := s.otherSitesTokens(r)
	if err != nil {
		return err
	}
	if err := s.Players.SignOut(r.Context(), account.ID, r.PathValue("id")); err != nil {
		return err
	}
	if r.PathValue("id") == account.DeviceID {
		s.setCookie(w, r, others)
	}
	w.WriteHeader(http.StatusNoContent)
	return nil
}
