// Package conform checks traffic against the published descriptions, for tests.
// It is stricter than they are: a field that is not described is an error.
package conform

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/url"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/impatience-race/impatience/internal/protocol/apidoc"
)

type object = map[string]any

// Document is one of the descriptions, made strict. It is safe for concurrent use.
type Document struct {
	root   object
	passed sync.Map // a cache, keyed by cacheKey

	mu       sync.Mutex
	compiler *jsonschema.Compiler
}

// The two descriptions.
var (
	OpenAPI  = sync.OnceValue(func() *Document { return load(apidoc.OpenAPI()) })
	Messages = sync.OnceValue(func() *Document { return load(apidoc.Messages()) })
)

const location = "urn:impatience:description"

func load(text []byte) *Document {
	root, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	if err != nil {
		panic(fmt.Errorf("conform: parse a description: %w", err))
	}
	forbidUnknownFields(root)
	d := &Document{root: root.(object), compiler: jsonschema.NewCompiler()}
	d.compiler.AssertFormat()
	if err := d.compiler.AddResource(location, root); err != nil {
		panic(fmt.Errorf("conform: load a description: %w", err))
	}
	return d
}

// forbidUnknownFields makes every schema that describes a whole value strict. The
// definitions themselves stay open, since allOf may combine several into one object.
func forbidUnknownFields(node any) {
	switch node := node.(type) {
	case []any:
		for _, item := range node {
			forbidUnknownFields(item)
		}
	case object:
		for _, child := range node {
			forbidUnknownFields(child)
		}
		whole := []any{node["items"], node["additionalProperties"]}
		properties, _ := node["properties"].(object)
		for _, property := range properties {
			whole = append(whole, property)
		}
		for _, schema := range whole {
			if s, ok := schema.(object); ok && !allowsAnything(s) {
				s["unevaluatedProperties"] = false
			}
		}
	}
}

func allowsAnything(schema object) bool { return len(schema) == 1 && schema["description"] != nil }

// Validate checks a decoded value against the schema at a JSON pointer.
func (d *Document) Validate(pointer string, value any) error {
	schema, err := d.compile(pointer)
	if err != nil {
		return fmt.Errorf("compiling the schema at %s: %w", pointer, err)
	}
	return schema.Validate(value)
}

func (d *Document) compile(pointer string) (*jsonschema.Schema, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	id := "urn:impatience:whole:" + url.QueryEscape(pointer)
	target := location + "#" + (&url.URL{Fragment: pointer}).EscapedFragment()
	_ = d.compiler.AddResource(id, object{"$ref": target, "unevaluatedProperties": false}) // it may be there already
	return d.compiler.Compile(id)
}

// cacheKey identifies something that passed the schema at a pointer: a text by its hash, or a shape.
type cacheKey struct {
	pointer, shape string
	hash           [sha256.Size]byte
}

// check is Validate for JSON text. It caches successes by shape, and also by text
// to skip decoding, since every client in a room receives the same frames.
func (d *Document) check(pointer string, text []byte) error {
	sameText := cacheKey{pointer: pointer, hash: sha256.Sum256(text)}
	if _, ok := d.passed.Load(sameText); ok {
		return nil
	}
	var value any
	if err := json.Unmarshal(text, &value); err != nil {
		return fmt.Errorf("%w in %.300s", err, text)
	}
	sameShape := cacheKey{pointer: pointer, shape: shape(value)}
	if _, ok := d.passed.Load(sameShape); !ok {
		if err := d.Validate(pointer, value); err != nil {
			return fmt.Errorf("%w\nin %.1000s", err, text)
		}
	}
	d.passed.Store(sameShape, true)
	d.passed.Store(sameText, true)
	return nil
}

// Escape returns a key escaped for use in a JSON pointer.
func Escape(key string) string { return escaper.Replace(key) }

var escaper = strings.NewReplacer("~", "~0", "/", "~1")

// objectAt returns the object under those keys, or nil.
func objectAt(node any, keys ...string) object {
	found, _ := node.(object)
	for _, key := range keys {
		found, _ = found[key].(object)
	}
	return found
}
