package server

import (
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
)

const (
	maxBody        = 16 << 10
	requestTimeout = 8 * time.Second
	// answerTimeout is how long a client may take to read an answer, whose memory the node holds meanwhile.
	answerTimeout = 2 * time.Minute
)

var errCrossSite = refusal.New(refusal.Forbidden,
	"Requests from other sites are refused. If this is the site itself behind a proxy, pass the Host header on or set --public-url.")

var statuses = map[refusal.Code]int{
	refusal.Unauthorized: http.StatusUnauthorized,
	refusal.Forbidden:    http.StatusForbidden,
	refusal.NotFound:     http.StatusNotFound,
	refusal.BadMethod:    http.StatusMethodNotAllowed,
	refusal.WrongPhase:   http.StatusConflict,
	refusal.TooLarge:     http.StatusRequestEntityTooLarge,
	refusal.NotUpgraded:  http.StatusUpgradeRequired,
	refusal.RateLimited:  http.StatusTooManyRequests,
	refusal.Internal:     http.StatusInternalServerError,
	refusal.Unavailable:  http.StatusServiceUnavailable,
}

// endpoint is an API route. If it returns an error it has written nothing.
type endpoint func(http.ResponseWriter, *http.Request) error

func asEndpoint(h http.Handler) endpoint {
	return func(w http.ResponseWriter, r *http.Request) error {
		h.ServeHTTP(w, r)
		return nil
	}
}

// object is a JSON object with no type of its own.
type object map[string]any

func (s *Server) serve(e endpoint) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		ctx, cancel := context.WithTimeout(r.Context(), requestTimeout)
		defer cancel()
		err := e(w, r.WithContext(ctx))
		if err == nil {
			return
		}
		s.Telemetry.Failure("request failed", err, "route", r.Pattern)
		why := wire.Refusal(err)
		status, ok := statuses[why.Code]
		if !ok {
			status = http.StatusBadRequest
		}
		if status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable {
			w.Header().Set("Retry-After", "1")
		}
		_ = respond(w, status, object{"error": why})
	})
}

// respond writes body as JSON. It returns nil, for an endpoint to return in turn.
func respond(w http.ResponseWriter, status int, body any) error {
	beginJSON(w)
	w.WriteHeader(status)
	_, _ = w.Write(append(wire.Encode(body), '\n')) // a client that has gone needs no answer
	return nil
}

// beginJSON starts an answer, and the time that its client has to read it.
func beginJSON(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "application/json")
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(answerTimeout))
}

// readBody decodes a request's JSON into v. An empty body is an empty object.
func readBody(w http.ResponseWriter, r *http.Request, v any) error {
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(requestTimeout))
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case tooLarge:
		return refusal.New(refusal.TooLarge, "A request's body is limited to %d KiB.", maxBody>>10)
	case err != nil:
		return refusal.New(refusal.BadRequest, "The request's body did not arrive whole.")
	case len(body) == 0:
		return nil
	}
	return wire.Decode(body, v, refusal.BadRequest)
}
