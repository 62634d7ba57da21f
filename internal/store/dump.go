package store

import (
	"context"
	"slices"
	"strings"
	"time"
)

// Dumper reads out what a store holds, while the store is in use.
type Dumper interface {
	// Dump goes through parts in order, and calls emit with the index and the items
	// of each, one at a time and in any order. It stops at emit's first error and
	// returns it. Writers do not wait for emit.
	//
	// An item that exists for the whole of its part is emitted, possibly more than
	// once, and one that has expired is not. Each is as it was at one moment, and is no
	// older than anything read for an earlier part.
	Dump(ctx context.Context, parts []Part, emit func(part int, item Item) error) error
	// Now is as in [Store].
	Now() time.Time
}

// Portable is a store whose contents can be moved to another, of any kind.
type Portable interface {
	Store
	Dumper

	// String names the store for a person, with no password.
	String() string
	// Empty reports whether a dump of parts would find nothing.
	Empty(ctx context.Context, parts []Part) (bool, error)
	// Load stores dumped items as they are, in a store that nobody is using. A
	// record or log replaces any of its name, and a member is written as by SetRank
	// or RemoveRank. It is safe to repeat. After an error, any of the items may be stored.
	//
	// The contract holds from there on, even if the items come from a store whose
	// clock was ahead: a record's next version is higher, a log's next stamp is no
	// earlier, and a closed log stays closed.
	Load(ctx context.Context, items []Item) error
}

// Kind is one of the primitives that hold data.
type Kind string

// The kinds have a name space each.
const (
	RecordKind  Kind = "record"
	LogKind     Kind = "log"
	RankingKind Kind = "ranking"
)

// Part selects the records, logs or rankings whose names begin with Prefix, and
// with none of Except.
type Part struct {
	Kind   Kind
	Prefix string
	Except []string
	// Only, if set, narrows the part further. It is called between calls of emit,
	// once the parts before it are done.
	Only func(name string) bool
}

// Everything returns parts that select all of a store.
func Everything() []Part { return []Part{{Kind: RecordKind}, {Kind: LogKind}, {Kind: RankingKind}} }

// Has reports whether the part selects name.
func (p Part) Has(name string) bool {
	begins := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
	return begins(p.Prefix) && !slices.ContainsFunc(p.Except, begins) && (p.Only == nil || p.Only(name))
}

// Item is a record, a whole log or one member of a ranking. Exactly one of the three is set.
type Item struct {
	Name    string    // the record's key, the log's id or the ranking's name
	Expires time.Time // zero for never

	Record *Record
	Log    *Page
	Member *Member
}

// Member is what a ranking remembers of a member. Of a removed one, that is its
// name and version.
type Member struct {
	Ranked
	Version Version
	Removed bool
}
