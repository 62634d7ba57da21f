package referee

import (
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/match"
)

// record is a race in the store. Its result is written once. It holds no
// person's name, so a rename or a deletion has no old races to rewrite.
type record struct {
	Spec   match.Spec    `json:"spec"`
	Result *match.Result `json:"result,omitzero"`
	// Settled is set once the result has been applied to every feed.
	Settled bool `json:"settled,omitzero"`
}

// FormatVersion keeps a cup's race from release d8655db, which would settle it without
// counting it, and show a sealed deal to anyone.
func (r *record) FormatVersion() int {
	if r.Spec.Cup.ID != "" {
		return 2
	}
	return 1
}

// Pending reports whether a race's stored record has work left for a node.
// One that this release cannot read has none.
func Pending(stored store.Record) bool {
	rec, err := store.Decode[record](keys.Race, stored.Value)
	return err == nil && !rec.Settled
}

// Unsettle returns the value of a race's record as it was just before it was settled.
// A node that finds that race due applies its result to the feeds again.
func Unsettle(stored store.Record) ([]byte, error) {
	rec, err := store.Decode[record](keys.Race, stored.Value)
	if err != nil || !rec.Settled {
		return stored.Value, err
	}
	rec.Settled = false
	return store.Rewrite(keys.Race, stored.Value, rec)
}
