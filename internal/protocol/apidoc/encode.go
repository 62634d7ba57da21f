package apidoc

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// encoder writes YAML as JSON and spells out the shorthands. It works on nodes
// because a map would lose the order that the documents are meant to be read in.
type encoder struct {
	bytes.Buffer
	home string // what goes before a definition's name in a reference
}

func (e *encoder) value(n *yaml.Node) {
	switch n.Kind {
	case yaml.AliasNode:
		e.value(n.Alias)
	case yaml.MappingNode:
		e.object(n)
	case yaml.SequenceNode:
		e.WriteByte('[')
		for i, item := range n.Content {
			e.comma(i)
			e.value(item)
		}
		e.WriteByte(']')
	default:
		var scalar any
		must(n.Decode(&scalar))
		e.plain(scalar)
	}
}

func (e *encoder) object(n *yaml.Node) {
	e.WriteByte('{')
	for i, m := range members(n) {
		e.comma(i)
		e.plain(m.key)
		e.WriteByte(':')
		switch text := m.value.Value; {
		case m.key == "$ref" && !strings.HasPrefix(text, "#"):
			e.plain(e.home + text)
		case m.key == "required" && text == "all":
			var names []string
			for _, property := range members(field(n, "properties")) {
				names = append(names, property.key)
			}
			e.plain(names)
		default:
			e.value(m.value)
		}
	}
	e.WriteByte('}')
}

func (e *encoder) plain(v any) {
	out := json.NewEncoder(e)
	out.SetEscapeHTML(false)
	must(out.Encode(v))
}

func (e *encoder) comma(index int) {
	if index > 0 {
		e.WriteByte(',')
	}
}

type member struct {
	key   string
	value *yaml.Node
}

// members lists a mapping in order, with what it merges by "<<" in place. Of two
// with one key, the later stands.
func members(n *yaml.Node) (list []member) {
	if n.Kind == yaml.AliasNode {
		return members(n.Alias)
	}
	for pair := range slices.Chunk(n.Content, 2) {
		if key := pair[0].Value; key == "<<" {
			list = append(list, members(pair[1])...)
		} else {
			list = slices.DeleteFunc(list, func(m member) bool { return m.key == key })
			list = append(list, member{key, pair[1]})
		}
	}
	return list
}

// field returns the value of a key that a mapping must have.
func field(n *yaml.Node, key string) *yaml.Node {
	for _, m := range members(n) {
		if m.key == key {
			return m.value
		}
	}
	panic("apidoc: no " + key)
}
