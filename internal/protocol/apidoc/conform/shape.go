package conform

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

// shape summarises a decoded value by its keys, its types, the signs of its numbers
// and any string that could belong to an enumeration. Tests receive many messages
// in few shapes.
func shape(value any) string {
	switch v := value.(type) {
	case object:
		var b strings.Builder
		for _, key := range slices.Sorted(maps.Keys(v)) {
			b.WriteString(key + ":" + shape(v[key]) + ",")
		}
		return "{" + b.String() + "}"
	case []any:
		shapes := make([]string, len(v))
		for i, item := range v {
			shapes[i] = shape(item)
		}
		slices.Sort(shapes)
		return "[" + strings.Join(slices.Compact(shapes), ",") + "]"
	case string:
		if strings.ContainsFunc(v, func(r rune) bool { return (r < 'a' || r > 'z') && r != '_' }) {
			return "$"
		}
		return "'" + v
	case float64:
		switch {
		case v != math.Trunc(v):
			return "."
		case v < 0:
			return "-"
		case v > 0:
			return "+"
		}
		return "0"
	default:
		return fmt.Sprint(v)
	}
}
