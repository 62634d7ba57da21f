package referee

import (
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/match"
)

// record is a race in the store. Its result is written once. It holds no
// person's name, so a rename or a deletion has no old races to rewrite.
type record struct {
	Spec   match.Spec    `json:"spec"`
	Result *match.Result `json:"result,omitzero"`
	// Settled is set once everything that follows from the result has been done.
	Settled bool `json:"settled,omitzero"`
}

// Pending reports whether a race's stored record has work left for a node.
// One that this release cannot read has none.
func Pending(stored []byte) bool {
	rec, err := store.Decode[record](stored)
	return err == nil && !rec.Settled
}

// Unsettle returns a race's stored record as it was just before it was settled.
// A node that finds that race due draws the consequences of its result again.
func Unsettle(stored []byte) ([]byte, error) {
	rec, err := store.Decode[record](stored)
	if err != nil || !rec.Settled {
		return stored, err
	}
	rec.Settled = false
	return store.Encode(rec)
}
