// Package store is the contract between the product and its storage: four
// general primitives and a clock. The comments on the interfaces are the
// contract, and storetest holds every adapter to it.
//
// Every method is safe for concurrent use. Every write is safe to repeat, since
// an adapter may resend one whose reply was lost. A store that cannot answer
// returns [ErrUnavailable]. An error that is not declared here is a bug or damaged
// data. Keys, ids, lanes and topics are printable ASCII chosen by the server,
// never users' text. Times have millisecond precision.
package store

import (
	"context"
	"time"
)

// Store holds all state that nodes share.
type Store interface {
	Records
	Logs
	Rankings
	Topics

	// Now reads the store's clock without waiting. It never runs backwards, and
	// it may lag the store by a round trip but does not lead it: an append made
	// after Now returned t is stamped t or later.
	Now() time.Time
	// SteppedDuring reports whether this node saw the clock behind the store's jump,
	// either way, between two times. Now runs on evenly through that as far as it can.
	SteppedDuring(from, to time.Time) bool
	// Ping reports whether the store can be reached.
	Ping(ctx context.Context) error
	// Close ends all subscriptions and releases the store.
	Close() error
}

// Volatile is a store that can lose its latest acknowledged writes.
type Volatile interface {
	// Placement describes which processes hold the data. It changes with each
	// restart or failover, and only across a change can a write be lost.
	Placement(ctx context.Context) (string, error)
}

// Version identifies one state of a record. It grows with every write to a key,
// also across a deletion or expiry. Zero stands for "no record".
type Version int64

// Record is a value and the version it was read at.
type Record struct {
	Value   []byte
	Version Version
}

// Records are versioned values changed by compare-and-set.
type Records interface {
	// GetMany returns a record for each key, the zero Record where there is none.
	GetMany(ctx context.Context, keys []string) ([]Record, error)
	// Put writes value if the record is at version expect, and otherwise returns
	// ErrConflict. The record expires after ttl, or never if ttl is zero. A Put
	// that the adapter resends reports its own success, not a conflict with it.
	Put(ctx context.Context, key string, value []byte, expect Version, ttl time.Duration) (Version, error)
	// Delete removes the record if it is at version expect, and otherwise
	// returns ErrConflict. Deleting a missing record succeeds.
	Delete(ctx context.Context, key string, expect Version) error
}

// Get returns the record at key, or ErrNotFound.
func Get(ctx context.Context, from Records, key string) (Record, error) {
	records, err := from.GetMany(ctx, []string{key})
	if err != nil {
		return Record{}, err
	}
	if records[0].Version == 0 {
		return Record{}, ErrNotFound
	}
	return records[0], nil
}

// Append is one entry offered to a log.
type Append struct {
	Lane string
	Seq  int // the entry's place in its lane, from 1
	Data []byte
	// CloseWithin, if positive, brings the log's closing time forward to that
	// long after this entry's stamp, unless it is already earlier.
	CloseWithin time.Duration
}

// Entry is an append that a log accepted.
type Entry struct {
	Lane     string
	Seq      int
	Data     []byte
	Offset   int       // the entry's place in the log, from 0
	At       time.Time // never before the previous entry's
	ClosesAt time.Time // the log's closing time once this entry was in
	// Sum is a hash of the log up to and including this entry, and PrevSum is
	// the Sum of the entry before it (0 for the first). They let a reader see
	// that a failover replaced entries it has already read.
	Sum, PrevSum uint64
}

// Page is a log from some offset on, and the state of its end, read in one step.
type Page struct {
	Entries  []Entry
	Length   int    // entries in the whole log
	Sum      uint64 // the Sum of the log's last entry, 0 if it is empty
	ClosesAt time.Time
	Closed   bool // no append will ever be accepted again
}

// Logs are append-only sequences made of independent lanes.
type Logs interface {
	// CreateLog makes an empty log that closes at closesAt and is deleted at
	// expiresAt. It leaves an existing log as it is.
	CreateLog(ctx context.Context, id string, closesAt, expiresAt time.Time) error
	// Append stamps, stores and announces an entry in one atomic step. In order:
	// a missing log is ErrNotFound; a repeat of a stored lane and seq returns the
	// stored entry if Data is equal (after closing too) and ErrConflict if not;
	// from the closing time on it is ErrClosed; and any seq but the lane's next
	// is ErrConflict.
	Append(ctx context.Context, id string, a Append) (Entry, error)
	// CloseLog closes the log for good, bringing its closing time forward to now
	// if it is later, and prompts its followers. A missing log is ErrNotFound.
	CloseLog(ctx context.Context, id string) error
	// ReadLog returns up to MaxPage entries from offset from on, or ErrNotFound.
	ReadLog(ctx context.Context, id string, from int) (Page, error)
	// ExpireLog sets when the log is deleted; the zero time keeps it for good.
	// A missing log is ErrNotFound.
	ExpireLog(ctx context.Context, id string, at time.Time) error
	// FollowLog is Subscribe for a log: fn gets each new entry, and nil whenever
	// the follower should read the log because it closed or entries may have
	// been missed. Entries appended through this Store may be left out, since
	// Append returns them; after an Append that fails, read the log.
	FollowLog(id string, fn func(*Entry)) (cancel func())
}

// Ranked is a member's place in a ranking. Rankings ascend by Score, then Tie,
// then Member; negate a score to put the highest first.
type Ranked struct {
	Member string
	Score  int64 // within ±2^53
	Tie    int64 // not negative
	Data   []byte
}

// Placed is a member with its rank, from 0.
type Placed struct {
	Ranked
	Rank int
}

// Members returns the names of placed members, in order.
func Members(placed []Placed) []string {
	names := make([]string, len(placed))
	for i, p := range placed {
		names[i] = p.Member
	}
	return names
}

// Rankings are ordered sets. One that was never written is empty. Queries cost
// the logarithm of the ranking's size for each member they return.
//
// Writes take a version so that an older one cannot land last: a write whose
// version is below the last one applied to that member, removals included, is
// ignored. Members only ever written at version zero leave nothing behind when
// removed.
type Rankings interface {
	// SetRank adds or moves a member.
	SetRank(ctx context.Context, ranking string, r Ranked, v Version) error
	// RemoveRank removes a member, if it is there.
	RemoveRank(ctx context.Context, ranking, member string, v Version) error
	// Range returns up to limit members from rank from on, and the ranking's size.
	Range(ctx context.Context, ranking string, from, limit int) (members []Placed, size int, err error)
	// RangeUpTo returns the first members, up to limit, whose score is at most score.
	RangeUpTo(ctx context.Context, ranking string, score int64, limit int) ([]Placed, error)
	// Ranks returns those of members that are in the ranking, in rank order.
	Ranks(ctx context.Context, ranking string, members []string) ([]Placed, error)
	// ExpireRanking sets when a ranking that has members is deleted.
	ExpireRanking(ctx context.Context, ranking string, at time.Time) error
}

// Topics carry notices between nodes, the sender's included. Notices may be lost.
type Topics interface {
	// Publish sends a notice, which must not be empty, to the topic's subscribers.
	Publish(ctx context.Context, topic string, notice []byte) error
	// Subscribe calls fn with each notice on topic, one at a time and in order,
	// until cancel is called. It does not wait for the store: fn gets nil once
	// the subscription is live, and again after each interruption, which is the
	// cue to read whatever the notices describe. fn runs on a goroutine that
	// other subscribers share, so it must not block, call the store or cancel,
	// or change the notice. A call already under way may outlast cancel.
	Subscribe(topic string, fn func(notice []byte)) (cancel func())
}
