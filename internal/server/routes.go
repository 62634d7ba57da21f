package server

import (
	"maps"
	"net/http"
	"strings"

	"github.com/impatience-race/impatience/internal/protocol/apidoc"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

// endpoints returns every route but the pages, by pattern.
func (s *Server) endpoints(mux *http.ServeMux) map[string]endpoint {
	endpoints := map[string]endpoint{
		"POST /api/v1/players":           signIn(s, s.createPlayer),
		"GET /api/v1/players/{id}":       s.getPlayer,
		"GET /api/v1/players/{id}/races": s.getHistory,
		"POST /api/v1/sessions":          signIn(s, s.recoverPlayer),
		"GET /api/v1/me":                 s.getMe,
		"PATCH /api/v1/me":               s.editMe,
		"DELETE /api/v1/me":              s.deleteMe,
		"GET /api/v1/me/data":            s.getMyData,
		"POST /api/v1/me/recovery-code":  s.createRecoveryCode,
		"GET /api/v1/me/devices":         s.listDevices,
		"DELETE /api/v1/me/devices/{id}": s.signOutDevice,

		"GET /api/v1/games":        listGames,
		"GET /api/v1/games/{game}": getGame,

		"POST /api/v1/rooms":                roomMaker(s, http.StatusCreated, s.createRoom),
		"GET /api/v1/rooms":                 s.listRooms,
		"GET /api/v1/rooms/{code}":          s.getRoom,
		"GET /api/v1/rooms/{code}/qr.svg":   s.getRoomQR,
		"GET /api/v1/rooms/{code}/ws":       s.roomSocket,
		"GET /api/v1/rooms/{code}/removed":  s.getRemoved,
		"GET /api/v1/rooms/{code}/earlier":  s.getEarlier,
		"GET /api/v1/me/rooms":              s.getMyRooms,
		"DELETE /api/v1/me/rooms/{code}":    s.forgetRoom,
		"POST /api/v1/rooms/{code}/seat":    roomMaker(s, http.StatusOK, s.takeSeat),
		"POST /api/v1/rooms/{code}/warm-up": roomMaker(s, http.StatusCreated, s.warmUp),
		"GET /api/v1/activity":              s.getActivity,
		"POST /api/v1/quick-match":          roomMaker(s, http.StatusOK, s.quickMatch),
		"POST /api/v1/solo":                 roomMaker(s, http.StatusOK, s.playSolo),
		"POST /api/v1/daily/{game}":         roomMaker(s, http.StatusOK, s.playDaily),
		"GET /api/v1/daily/{game}":          s.getDaily,
		"DELETE /api/v1/unfinished/{id}":    s.giveUp,

		"GET /api/v1/races/{id}":                        s.getRace,
		"GET /api/v1/races/{id}/review":                 s.getReview,
		"GET /api/v1/races/{id}/challenges/{playerId}":  s.getChallenge,
		"POST /api/v1/races/{id}/challenges/{playerId}": s.keepChallenge,

		"GET /api/v1/leaderboards/{game}/{board}": s.getLeaderboard,
		"GET /api/v1/live":                        s.liveSocket,

		"GET /api/v1/openapi.json":         description(apidoc.OpenAPIUnder(s.config.root())),
		"GET /api/v1/messages.schema.json": description(apidoc.Messages),

		"GET /healthz": alive,
		"GET /readyz":  s.ready,
		"GET /metrics": asEndpoint(s.Metrics()),
		"/api/":        noRoute(mux),
	}
	maps.Copy(endpoints, s.screenEndpoints())
	maps.Copy(endpoints, s.friendEndpoints())
	maps.Copy(endpoints, s.cupEndpoints())
	maps.Copy(endpoints, s.moderationEndpoints())
	if s.config.PrivateMetrics {
		delete(endpoints, "GET /metrics")
	}
	return endpoints
}

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	for pattern, e := range s.endpoints(mux) {
		mux.Handle(pattern, s.serve(s.guard(pattern, e)))
	}
	s.addPages(mux)

	protection := http.NewCrossOriginProtection()
	protection.SetDenyHandler(s.serve(func(http.ResponseWriter, *http.Request) error { return errCrossSite }))
	guarded := protection.Handler(mux)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Origin") != "" && s.isOwnOrigin(r) {
			mux.ServeHTTP(w, r) // the standard check knows nothing of proxies or the public URL
		} else {
			guarded.ServeHTTP(w, r)
		}
	})
}

// noRoute answers what no API route matches, in the API's own format.
func noRoute(mux *http.ServeMux) endpoint {
	return func(w http.ResponseWriter, r *http.Request) error {
		var allowed []string
		for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete} {
			if _, pattern := mux.Handler(&http.Request{Method: method, URL: r.URL}); strings.HasPrefix(pattern, method) {
				allowed = append(allowed, method)
			}
		}
		if len(allowed) == 0 {
			return refusal.New(refusal.NotFound, "There is no such route.")
		}
		w.Header().Set("Allow", strings.Join(allowed, ", "))
		return refusal.New(refusal.BadMethod, "This route takes %s.", strings.Join(allowed, " or "))
	}
}

// description serves a document about the API, to tools on other sites too.
func description(document func() []byte) endpoint {
	return func(w http.ResponseWriter, _ *http.Request) error {
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Access-Control-Allow-Origin", "*")
		_, _ = w.Write(document()) // a client that has gone needs no answer
		return nil
	}
}
