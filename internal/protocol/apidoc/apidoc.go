// Package apidoc describes the protocol to programs: an OpenAPI document for the
// HTTP routes and a JSON Schema for the socket messages. Each is served whole, with
// its own copy of definitions.yaml, so that no tool has to follow a link.
//
// The YAML sources are read as one text, so an anchor reaches into later files.
// They have two shorthands: "$ref: Room" names a definition wherever it ends up,
// and "required: all" lists every one of the properties beside it.
package apidoc

import (
	"bytes"
	"embed"
	"encoding/json"
	"sync"

	"go.yaml.in/yaml/v3"
)

//go:embed *.yaml
var files embed.FS

// OpenAPI returns the OpenAPI 3.1 document, as JSON that the caller must not change.
func OpenAPI() []byte { return openAPI() }

// Messages returns the JSON Schema of both sockets, which the caller must not change.
func Messages() []byte { return messages() }

var (
	openAPI = sync.OnceValue(func() []byte {
		all := read("definitions.yaml", "bodies.yaml", "openapi.yaml")
		document := field(all, "openapi")
		schemas := field(field(document, "components"), "schemas")
		schemas.Content = append(field(all, "definitions").Content, field(all, "bodies").Content...)
		return publish(document, "#/components/schemas/")
	})
	messages = sync.OnceValue(func() []byte {
		all := read("definitions.yaml", "messages.yaml")
		document := field(all, "messages")
		defs := field(document, "$defs")
		defs.Content = append(defs.Content, field(all, "definitions").Content...)
		return publish(document, "#/$defs/")
	})
)

func read(names ...string) *yaml.Node {
	var text []byte
	for _, name := range names {
		data, err := files.ReadFile(name)
		must(err)
		text = append(text, data...)
	}
	var root yaml.Node
	must(yaml.Unmarshal(text, &root))
	return root.Content[0]
}

// publish returns a document as indented JSON, with its definitions under home.
func publish(document *yaml.Node, home string) []byte {
	e := encoder{home: home}
	e.value(document)
	var out bytes.Buffer
	must(json.Indent(&out, e.Bytes(), "", "  "))
	return append(out.Bytes(), '\n')
}

// must panics on a fault in the embedded sources, which any test of them meets first.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
