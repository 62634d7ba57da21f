package apidoc_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"github.com/impatience-race/impatience/internal/protocol/apidoc"
	"github.com/impatience-race/impatience/internal/protocol/apidoc/conform"
)

type object = map[string]any

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func decode(t *testing.T, text []byte) object {
	t.Helper()
	var v object
	check(t, json.Unmarshal(text, &v))
	return v
}

// walk visits every object of a document but those inside examples.
func walk(node any, pointer string, visit func(object, string)) {
	switch node := node.(type) {
	case []any:
		for i, item := range node {
			walk(item, fmt.Sprint(pointer, "/", i), visit)
		}
	case object:
		visit(node, pointer)
		for key, child := range node {
			if key != "example" && key != "examples" {
				walk(child, pointer+"/"+conform.Escape(key), visit)
			}
		}
	}
}

func TestOpenAPIDocumentIsValid(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile("testdata/openapi-3.1.schema.json")
	check(t, err)
	check(t, schema.Validate(decode(t, apidoc.OpenAPI())))
}

func TestReferencesResolve(t *testing.T) {
	for _, text := range [][]byte{apidoc.OpenAPI(), apidoc.Messages()} {
		document, places := decode(t, text), map[string]bool{}
		walk(document, "#", func(_ object, pointer string) { places[pointer] = true })
		walk(document, "#", func(node object, pointer string) {
			if ref, ok := node["$ref"].(string); ok && !places[ref] {
				t.Errorf("%s refers to %s, which is not there", pointer, ref)
			}
		})
	}
}

// Bundling would hide a reference that names the wrong file, but other tools would trip over it.
func TestReferencesResolveInTheSourceFiles(t *testing.T) {
	places, refs := map[string]bool{}, map[string]string{}
	for _, name := range []string{"openapi.yaml", "messages.schema.yaml", "shared.schema.yaml"} {
		text, err := os.ReadFile(name)
		check(t, err)
		var document object
		check(t, yaml.Unmarshal(text, &document))
		walk(document, name+"#", func(node object, pointer string) {
			places[pointer] = true
			if ref, ok := node["$ref"].(string); ok {
				if strings.HasPrefix(ref, "#") {
					ref = name + ref
				}
				refs[pointer] = ref
			}
		})
	}
	for pointer, ref := range refs {
		if !places[ref] {
			t.Errorf("%s refers to %s, which is not there", pointer, ref)
		}
	}
}

func TestExamplesAreValidAndNoneIsMissing(t *testing.T) {
	for document, text := range map[*conform.Document][]byte{conform.OpenAPI(): apidoc.OpenAPI(), conform.Messages(): apidoc.Messages()} {
		walk(decode(t, text), "", func(node object, pointer string) {
			examples, _ := node["examples"].([]any)
			properties, _ := node["properties"].(object)
			isMessage, isBody := properties["type"] != nil, strings.Contains(pointer, "/content/") && node["schema"] != nil
			if example, ok := node["example"]; ok {
				examples, pointer = []any{example}, pointer+"/schema"
			}
			if (isMessage || isBody) && len(examples) == 0 {
				t.Errorf("%s has no example", pointer)
			}
			for _, example := range examples {
				if err := document.Validate(pointer, example); err != nil {
					t.Errorf("%s: %v", pointer, err)
				}
			}
			for key, value := range node {
				if value == nil {
					t.Errorf("%s has a stray key %q, as from an unquoted comma", pointer, key)
				}
			}
		})
	}
}

func TestOnlyTestsRefuseUnknownFields(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	check(t, compiler.AddResource("urn:impatience:messages", decode(t, apidoc.Messages())))
	published, err := compiler.Compile("urn:impatience:messages")
	check(t, err)
	for _, frame := range []string{
		`{"type":"ack","raceId":"r","seq":1,"left":2,"novel":1}`,
		`{"type":"ack","raceId":"r","seq":1,"left":2,"hint":{"winnable":null,"novel":1}}`,
		`{"type":"boards","raceId":"r","boards":[{"playerId":"p","piles":[],"novel":1}]}`,
	} {
		message := decode(t, []byte(frame))
		check(t, published.Validate(message))
		kind := message["type"].(string)
		check(t, conform.RoomServer.Check(kind, []byte(strings.Replace(frame, `,"novel":1`, "", 1))))
		if conform.RoomServer.Check(kind, []byte(frame)) == nil {
			t.Errorf("the strict check passes %s", frame)
		}
	}
	for _, text := range [][]byte{apidoc.OpenAPI(), apidoc.Messages()} {
		if bytes.Contains(text, []byte(`Properties": false`)) {
			t.Error("a published schema forbids unknown fields")
		}
	}
}

// The code keeps no list of its routes, messages or codes, so they are read from its source.
func TestEverythingInTheCodeIsDescribed(t *testing.T) {
	types := func(a, b conform.Side) []string {
		return slices.AppendSeq(slices.Collect(maps.Keys(a.Types())), maps.Keys(b.Types()))
	}
	for what, c := range map[string]struct{ described, found []string }{
		"routes": {conform.Routes(), grep(t, `"([A-Z]+ /(?:api/[^"]+|\w+))"[:,]`, "internal/server/*.go")},
		"client messages": {
			types(conform.RoomClient, conform.LiveClient),
			grep(t, `(?:case|\.Type [!=]=) "(\w+)"`, "lobby/internal/hub/*.go", "internal/server/livesocket.go", "internal/server/dispatch.go"),
		},
		"server messages": {types(conform.RoomServer, conform.LiveServer), grep(t, `(?:\}\{|\bType: +|\{"type":)"(\w+)"`, "internal/protocol/wire/*.go")},
		"error codes":     {conform.ErrorCodes(), grep(t, `Code = "(\w+)"`, "internal/protocol/refusal/*.go")},
	} {
		slices.Sort(c.described)
		if described := slices.Compact(c.described); !slices.Equal(described, c.found) {
			t.Errorf("%s:\n  described %q\nin the code %q", what, described, c.found)
		}
	}
}

// grep returns the distinct first groups of a pattern, sorted. The globs start at the module's root.
func grep(t *testing.T, pattern string, globs ...string) (found []string) {
	t.Helper()
	re := regexp.MustCompile(pattern)
	for _, glob := range globs {
		names, err := filepath.Glob(filepath.Join("..", "..", "..", glob))
		check(t, err)
		if len(names) == 0 {
			t.Fatalf("no file matches %s", glob)
		}
		for _, name := range slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
			source, err := os.ReadFile(name)
			check(t, err)
			for _, match := range re.FindAllSubmatch(source, -1) {
				found = append(found, string(match[1]))
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}
