// Package floor is a baseline: a plain Go server that reads a move's JSON and
// acknowledges it, with no rules, store or progress.
package floor

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/coder/websocket"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

const (
	// Name is the Server header of /healthz, by which the generator knows a floor.
	Name = "impatience-floor"
	// SocketPath is where a floor takes sockets.
	SocketPath = "/ws"
)

// Handler serves a floor, with its process metrics at /metrics.
func Handler() http.Handler {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Server", Name) })
	mux.HandleFunc("GET "+SocketPath, acknowledge)
	return mux
}

// message is a move or a heartbeat, or the answer to either.
type message struct {
	Type   string   `json:"type"`
	RaceID string   `json:"raceId,omitzero"`
	Seq    int      `json:"seq,omitzero"`
	Action string   `json:"action,omitzero"`
	Cards  []string `json:"cards,omitzero"`
	T      int64    `json:"t,omitzero"`
}

func acknowledge(w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	defer func() { _ = conn.CloseNow() }()
	ctx := context.Background() // a cancellable context would cost a callback for each read and write
	for {
		var request message
		_, frame, err := conn.Read(ctx)
		if err != nil || json.Unmarshal(frame, &request) != nil {
			return
		}
		answer := message{Type: "ack", RaceID: request.RaceID, Seq: request.Seq}
		if request.Type == "ping" {
			answer = message{Type: "pong", T: request.T}
		}
		frame, _ = json.Marshal(answer) // it holds only strings and numbers
		if conn.Write(ctx, websocket.MessageText, frame) != nil {
			return
		}
	}
}
