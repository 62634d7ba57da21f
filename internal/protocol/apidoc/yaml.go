package apidoc

import (
	"bytes"
	"encoding/json"
	"fmt"
	"iter"
	"slices"

	"go.yaml.in/yaml/v3"
)

// pairs yields the keys and values of a mapping in order, and nothing for any other node.
func pairs(n *yaml.Node) iter.Seq2[string, *yaml.Node] {
	return func(yield func(string, *yaml.Node) bool) {
		if n.Kind != yaml.MappingNode {
			return
		}
		for pair := range slices.Chunk(n.Content, 2) {
			if !yield(pair[0].Value, pair[1]) {
				return
			}
		}
	}
}

// lookup returns the node under a path of keys, which must exist.
func lookup(n *yaml.Node, path ...string) *yaml.Node {
	if len(path) == 0 {
		return n
	}
	for key, value := range pairs(n) {
		if key == path[0] {
			return lookup(value, path[1:]...)
		}
	}
	panic("apidoc: no key " + path[0])
}

// toJSON converts YAML to indented JSON. It works on nodes because decoding into
// maps would lose the order of the keys, which is the order to read them in.
func toJSON(n *yaml.Node) []byte {
	var compact, indented bytes.Buffer
	writeJSON(&compact, n)
	must(json.Indent(&indented, compact.Bytes(), "", "  "), "indent JSON")
	return append(indented.Bytes(), '\n')
}

func writeJSON(out *bytes.Buffer, n *yaml.Node) {
	switch n.Kind {
	case yaml.AliasNode:
		writeJSON(out, n.Alias)
	case yaml.MappingNode:
		out.WriteByte('{')
		for i, child := range n.Content { // keys and values alternate
			if i%2 == 1 {
				out.WriteByte(':')
			} else if i > 0 {
				out.WriteByte(',')
			}
			writeJSON(out, child)
		}
		out.WriteByte('}')
	case yaml.SequenceNode:
		out.WriteByte('[')
		for i, item := range n.Content {
			if i > 0 {
				out.WriteByte(',')
			}
			writeJSON(out, item)
		}
		out.WriteByte(']')
	default:
		var scalar any
		must(n.Decode(&scalar), fmt.Sprint("decode line ", n.Line))
		encoder := json.NewEncoder(out)
		encoder.SetEscapeHTML(false)
		must(encoder.Encode(scalar), fmt.Sprint("encode line ", n.Line))
	}
}
