package store

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
)

// Rewrite is Encode for a value that replaces old. It keeps the fields of old, at
// any depth, that T does not have, since a newer release may have added them.
//
// Such a field stays for as long as its object does. An object that has an "id" or
// a "raceId" is known by it, so it may move within its array, and one with another
// id is a new object. An array's element that has neither is known by its content.
func Rewrite[T any](f Format, old []byte, v T) ([]byte, error) {
	known, err := Decode[T](f, old)
	if err != nil {
		return nil, err
	}
	stored, err := parse(old)
	if err != nil {
		return nil, err
	}
	before, err := toTree(f, known)
	if err != nil {
		return nil, err
	}
	after, err := toTree(f, v)
	if err != nil {
		return nil, err
	}
	copyUnknown(stored, before, after)
	return json.Marshal(after)
}

func toTree[T any](f Format, v T) (any, error) {
	data, err := Encode(f, v)
	if err != nil {
		return nil, err
	}
	return parse(data)
}

func parse(data []byte) (tree any, err error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber() // a float64 would round large integers
	err = decoder.Decode(&tree)
	return tree, err
}

type object = map[string]any

// copyUnknown adds to after the fields that stored has and before lacks. before is
// as much of stored as this release could read, and after is what it has made of that.
func copyUnknown(stored, before, after any) {
	switch stored := stored.(type) {
	case object:
		before, _ := before.(object)
		after, _ := after.(object)
		if before == nil || after == nil || idOf(before) != idOf(after) {
			return
		}
		for name, value := range stored {
			if _, known := before[name]; known {
				copyUnknown(value, before[name], after[name])
			} else if _, set := after[name]; !set {
				after[name] = value
			}
		}
	case []any:
		before, _ := before.([]any)
		after, _ := after.([]any)
		unmatched := slices.Clone(after)
		for i, element := range before[:min(len(before), len(stored))] {
			if j := slices.IndexFunc(unmatched, func(other any) bool { return sameElement(element, other) }); j >= 0 {
				copyUnknown(stored[i], element, unmatched[j])
				unmatched = slices.Delete(unmatched, j, j+1)
			}
		}
	}
}

func sameElement(a, b any) bool {
	if id := idOf(a); id != "" {
		return id == idOf(b)
	}
	return reflect.DeepEqual(a, b)
}

// idOf returns what identifies an object, or "" if nothing does.
func idOf(value any) string {
	fields, _ := value.(object)
	for _, name := range []string{"id", "raceId"} {
		if id, found := fields[name]; found {
			return fmt.Sprint(id)
		}
	}
	return ""
}
