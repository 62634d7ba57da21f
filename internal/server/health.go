package server

import (
	"net/http"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

var errDraining = refusal.New(refusal.Unavailable, "This node is shutting down.")

func alive(w http.ResponseWriter, _ *http.Request) error {
	return respond(w, http.StatusOK, object{"status": "ok"})
}

func (s *Server) ready(w http.ResponseWriter, r *http.Request) error {
	if s.sockets.isDraining() {
		return errDraining
	}
	if err := s.Store.Ping(r.Context()); err != nil {
		return err
	}
	return alive(w, r)
}
