package server_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestAQRCodeIsMadeForAnyRealHostNameAndNoLongerOne(t *testing.T) {
	inFakeTime(t, func(w *world) {
		path := "/api/v1/rooms/" + w.a.makeRoom(w.a.guest("Ann"), exit) + "/qr.svg"
		for length, want := range map[int]int{253: http.StatusOK, 2000: http.StatusBadRequest} {
			req, answer := httptest.NewRequest(http.MethodGet, path, nil), httptest.NewRecorder()
			req.Host = strings.Repeat("a", length-len(".test")) + ".test"
			w.a.server.ServeHTTP(answer, req)
			equal(w.t, "the status", answer.Code, want)
		}
	})
}
