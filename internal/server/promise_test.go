package server_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/impatience-race/impatience/internal/protocol/apidoc"
	"github.com/impatience-race/impatience/internal/protocol/apidoc/conform"
)

// promised holds what releases have promised. Its README.md explains the format.
const promised = "testdata/promised"

// step is a line of a recording.
type step struct {
	Note  string `json:"note,omitzero"`
	Timed bool   `json:"timed,omitzero"`
	At    string `json:"at,omitzero"`
	Node  string `json:"node,omitzero"`

	Socket   string            `json:"socket,omitzero"`
	Request  string            `json:"request,omitzero"`
	Token    string            `json:"token,omitzero"`
	With     map[string]string `json:"with,omitzero"`
	Repeat   int               `json:"repeat,omitzero"`
	Send     json.RawMessage   `json:"send,omitzero"`
	Padding  int               `json:"padding,omitzero"`
	Clear    bool              `json:"clear,omitzero"`
	Abridged bool              `json:"abridged,omitzero"`

	Status   int               `json:"status,omitzero"`
	Headers  map[string]string `json:"headers,omitzero"`
	Hear     json.RawMessage   `json:"hear,omitzero"`
	Contains []string          `json:"contains,omitzero"`
	Closed   int               `json:"closed,omitzero"`
}

func readRecording(t *testing.T, name string) []step {
	t.Helper()
	text, err := os.ReadFile(name)
	check(t, err)
	var steps []step
	for line := range bytes.Lines(text) {
		var s step
		decoder := json.NewDecoder(bytes.NewReader(line))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&s); err != nil {
			t.Fatalf("%s:%d: %v", name, len(steps)+1, err)
		}
		steps = append(steps, s)
	}
	return steps
}

func recordings(t *testing.T) map[string][]step {
	t.Helper()
	names, err := filepath.Glob(filepath.Join(promised, "*.jsonl"))
	check(t, err)
	all := map[string][]step{}
	for _, name := range names {
		all[name] = readRecording(t, name)
	}
	return all
}

// A failure here is a change that would break someone's client. Mend the server,
// never the recording.
func TestPromisesAreKept(t *testing.T) {
	for name, steps := range recordings(t) {
		t.Run(strings.TrimSuffix(filepath.Base(name), ".jsonl"), func(t *testing.T) {
			run := onBothStores
			if steps[0].Timed {
				run = inFakeTime
			}
			run(t, func(w *world) { newReplay(w, steps).play(name) })
		})
	}
}

func TestEverythingDescribedIsPromised(t *testing.T) {
	t.Parallel()
	missing, routes := described(t), http.NewServeMux()
	for _, route := range conform.Routes() {
		routes.Handle(route, http.NotFoundHandler())
	}
	for _, steps := range recordings(t) {
		sides := map[string][2]conform.Side{}
		for _, s := range steps {
			var sent, heard struct {
				Type, Code string
				Error      struct{ Code string }
			}
			_, _ = json.Unmarshal(s.Send, &sent), json.Unmarshal(s.Hear, &heard) // either may be absent, or no object
			if method, path, ok := strings.Cut(s.Request, " "); ok && s.Status < http.StatusBadRequest {
				req, err := http.NewRequestWithContext(t.Context(), method, path, http.NoBody)
				check(t, err)
				_, route := routes.Handler(req)
				delete(missing, route)
				for name := range req.URL.Query() {
					delete(missing, "parameter "+name)
				}
				sides[s.Socket] = [2]conform.Side{conform.RoomClient, conform.RoomServer}
				if path == "/api/v1/live" {
					sides[s.Socket] = [2]conform.Side{conform.LiveClient, conform.LiveServer}
				}
			}
			delete(missing, string(sides[s.Socket][0])+" "+sent.Type)
			if !s.Abridged {
				delete(missing, string(sides[s.Socket][1])+" "+heard.Type)
			}
			delete(missing, "error "+heard.Code+heard.Error.Code)
			delete(missing, "close code "+strconv.Itoa(s.Closed))
			for _, o := range slices.Concat(objectsIn(s.Send), objectsIn(s.Hear)) {
				for name := range o {
					delete(missing, "field "+name)
				}
			}
		}
	}
	delete(missing, "error too_many_moves") // 2,000 stored moves away; the schema and package match hold it
	for _, name := range []string{"risks", "losing", "plays", "typicalS", "spread", "slowing"} {
		delete(missing, "field "+name) // a download's evidence depends on the deal, so systest/compat's answers hold it
	}
	for _, what := range slices.Sorted(maps.Keys(missing)) {
		t.Errorf("%s has no recording in %s", what, promised)
	}
}

// objectsIn returns every object in some JSON, at any depth.
func objectsIn(data []byte) (all []obj) {
	var visit func(any)
	visit = func(v any) {
		switch v := v.(type) {
		case obj:
			all = append(all, v)
			visit(slices.Collect(maps.Values(v)))
		case []any:
			for _, item := range v {
				visit(item)
			}
		}
	}
	var root any
	_ = json.Unmarshal(data, &root) // a step need not have any
	visit(root)
	return all
}

// described returns the routes, messages, error codes and close codes in the served
// descriptions, and the names of their fields and query parameters.
func described(t *testing.T) map[string]bool {
	t.Helper()
	all := map[string]bool{}
	for _, route := range conform.Routes() {
		all[route] = true
	}
	for _, side := range []conform.Side{conform.RoomClient, conform.RoomServer, conform.LiveClient, conform.LiveServer} {
		for kind := range side.Types() {
			all[string(side)+" "+kind] = true
		}
	}
	for _, code := range conform.ErrorCodes() {
		all["error "+code] = true
	}
	for _, o := range slices.Concat(objectsIn(apidoc.OpenAPI()), objectsIn(apidoc.Messages())) {
		properties, _ := o["properties"].(obj)
		for name := range properties {
			all["field "+name] = true
		}
		if o["in"] == "query" {
			all["parameter "+o["name"].(string)] = true
		}
	}
	closeCodes := regexp.MustCompile(`- (4\d{3}):`).FindAllSubmatch(apidoc.Messages(), -1)
	equal(t, "close codes are described", len(closeCodes) > 0, true)
	for _, match := range closeCodes {
		all["close code "+string(match[1])] = true
	}
	return all
}
