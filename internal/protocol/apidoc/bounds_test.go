package apidoc_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/impatience-race/impatience/internal/protocol/apidoc"
	"github.com/impatience-race/impatience/internal/protocol/apidoc/conform"
)

// at returns the object under those keys, or nil.
func at(node object, keys ...string) object {
	for _, key := range keys {
		node, _ = node[key].(object)
	}
	return node
}

// TestEverythingInTheCodeIsDescribed holds the routes and messages to the code, so a new one comes here too.
func TestEverythingAVisitorSendsHasABound(t *testing.T) {
	paths, defs := at(decode(t, apidoc.OpenAPI()), "paths"), at(decode(t, apidoc.Messages()), "$defs")
	inputs := map[string]object{}
	for _, route := range conform.Routes() {
		method, path, _ := strings.Cut(route, " ")
		inputs[route] = at(paths, path, strings.ToLower(method))
	}
	for _, side := range []conform.Side{conform.RoomClient, conform.LiveClient} {
		for _, name := range side.Types() {
			inputs[name] = at(defs, name)
		}
	}

	topics := at(defs, "SubscribeMessage", "x-topics")
	served := grep(t, `(?:\bname|parts\[0\]) == "([\w-]+)"`, "internal/server/livesocket.go")
	if described := slices.Sorted(maps.Keys(topics)); !slices.Equal(described, served) {
		t.Errorf("x-topics has %q, and the server has %q", described, served)
	}
	for name := range topics {
		inputs["the topic "+name] = at(topics, name)
	}

	for name, description := range inputs {
		if bound, _ := description["x-bound"].(string); strings.TrimSpace(bound) == "" {
			t.Errorf("%s has no x-bound: say what its largest input costs, and what happens past the limit", name)
		}
	}
}
