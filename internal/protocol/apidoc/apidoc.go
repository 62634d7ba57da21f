// Package apidoc describes the protocol to programs. Its three YAML files are
// standard documents, which OpenAPI and JSON Schema tools can open as they are:
//
//   - openapi.yaml has the HTTP routes, as OpenAPI 3.1.
//   - messages.schema.yaml has the socket messages, as JSON Schema 2020-12.
//   - shared.schema.yaml has the definitions that both of them refer to.
//
// The server serves the first two as JSON, each bundled with a copy of the shared
// definitions so that a client needs only one request.
package apidoc

import (
	"embed"
	"fmt"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

//go:embed *.yaml
var files embed.FS

const sharedFile = "shared.schema.yaml"

// OpenAPI returns the OpenAPI 3.1 document, as JSON that the caller must not change.
func OpenAPI() []byte { return openAPI() }

// OpenAPIUnder returns [OpenAPI] for a site that is under a path, such as "/cards".
func OpenAPIUnder(root string) func() []byte {
	if root == "" {
		return OpenAPI
	}
	return sync.OnceValue(func() []byte {
		document := parse("openapi.yaml")
		lookup(lookup(document, "servers").Content[0], "url").Value = root
		return bundle(document, "components", "schemas")
	})
}

// Messages returns the JSON Schema of both sockets, which the caller must not change.
func Messages() []byte { return messages() }

var (
	openAPI  = sync.OnceValue(func() []byte { return bundle(parse("openapi.yaml"), "components", "schemas") })
	messages = sync.OnceValue(func() []byte { return bundle(parse("messages.schema.yaml"), "$defs") })
)

// bundle returns a file as JSON, with the shared definitions added to the file's
// own, which are under the keys in defsPath.
func bundle(document *yaml.Node, defsPath ...string) []byte {
	defs := lookup(document, defsPath...)
	defs.Content = append(defs.Content, lookup(parse(sharedFile), "$defs").Content...)
	rewriteRefs(document, "#/"+strings.Join(defsPath, "/")+"/")
	return toJSON(document)
}

// rewriteRefs points every reference to a definition at prefix, where the bundle has them all.
func rewriteRefs(n *yaml.Node, prefix string) {
	for key, value := range pairs(n) {
		name, isDefinition := strings.CutPrefix(strings.TrimPrefix(value.Value, sharedFile), "#/$defs/")
		if key == "$ref" && isDefinition {
			value.Value = prefix + name
		}
	}
	for _, child := range n.Content {
		rewriteRefs(child, prefix)
	}
}

func parse(name string) *yaml.Node {
	text, err := files.ReadFile(name)
	must(err, "read "+name)
	var root yaml.Node
	must(yaml.Unmarshal(text, &root), "parse "+name)
	return root.Content[0]
}

// must panics on a mistake in the embedded files. Every test of this package would fail on it.
func must(err error, doing string) {
	if err != nil {
		panic(fmt.Errorf("apidoc: %s: %w", doing, err))
	}
}
