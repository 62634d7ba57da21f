package reports

import (
	"slices"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/store"
)

// These bound what is kept about one player.
const (
	maxOpen        = 30
	maxOpenFromOne = 5
	maxKept        = 50 // dismissed ones included
)

// Reason is what a report is about.
type Reason string

// A report is of a run, a name or a line of chat.
const (
	Cheating Reason = "cheating"
	Name     Reason = "name"
	Chat     Reason = "chat"
)

// Report is one complaint about a player.
type Report struct {
	Reason Reason    `json:"reason"`
	At     time.Time `json:"at"`
	ByID   string    `json:"byId,omitzero"` // empty for a flag, which the server raises
	Text   string    `json:"text,omitzero"`
	// Name is what the player was called at the time, and Quote what they said in chat.
	Name    string   `json:"name"`
	Quote   string   `json:"quote,omitzero"`
	RaceIDs []string `json:"raceIds,omitzero"`
	// Dismissal is zero while the report is open. Those dismissed together share a number, which counts up.
	Dismissal int `json:"dismissal,omitzero"`
}

// Open reports whether the report still waits for a moderator.
func (r Report) Open() bool { return r.Dismissal == 0 }

// CanReopen reports whether the report is dismissed, and not for good.
func (r Report) CanReopen() bool { return r.Dismissal > 0 }

func (r Report) dismissed() bool { return !r.Open() }

func (r Report) repeats(other Report) bool {
	return r.ByID == other.ByID && r.Reason == other.Reason && r.Text == other.Text && r.Name == other.Name &&
		r.Quote == other.Quote && slices.Equal(r.RaceIDs, other.RaceIDs)
}

// file is the reports about one player, latest first. A method that has nothing to do returns [store.ErrUnchanged].
type file []Report

func (f file) open() file { return slices.DeleteFunc(slices.Clone(f), Report.dismissed) }

func (f file) by(reporterID string) file {
	return slices.DeleteFunc(slices.Clone(f), func(r Report) bool { return r.ByID != reporterID })
}

func (f *file) add(r Report) error {
	switch open := f.open(); {
	case slices.ContainsFunc(*f, r.repeats):
		return store.ErrUnchanged
	case len(open.by(r.ByID)) >= maxOpenFromOne:
		return refusal.New(refusal.RateLimited, "You have %d reports of this player waiting for a moderator, which is the limit.", maxOpenFromOne)
	case len(open) >= maxOpen:
		return refusal.New(refusal.RateLimited, "This player has %d reports waiting for a moderator, which is the limit.", maxOpen)
	}
	f.push(r)
	return nil
}

// flag replaces the open flag, unless a moderator has dismissed one for any of the same races.
func (f *file) flag(r Report) error {
	named := func(raceID string) bool { return slices.Contains(r.RaceIDs, raceID) }
	for _, earlier := range f.by("") {
		if earlier.repeats(r) || earlier.dismissed() && slices.ContainsFunc(earlier.RaceIDs, named) {
			return store.ErrUnchanged
		}
	}
	*f = slices.DeleteFunc(*f, func(old Report) bool { return old.ByID == "" && old.Open() })
	f.push(r)
	return nil
}

// push adds a report, and makes room by forgetting the oldest dismissed ones.
func (f *file) push(r Report) {
	*f = slices.Insert(*f, 0, r)
	for i := len(*f) - 1; i >= 0 && len(*f) > maxKept; i-- {
		if (*f)[i].dismissed() {
			*f = slices.Delete(*f, i, i+1)
		}
	}
}

func (f file) lastDismissal() int {
	last := 0
	for _, r := range f {
		last = max(last, r.Dismissal)
	}
	return last
}

func (f *file) dismiss() error { return f.renumber(0, f.lastDismissal()+1) }

// reopen undoes the last dismissal. Asked twice, it leaves the one before that alone.
func (f *file) reopen() error {
	last := f.lastDismissal()
	if last == 0 {
		return store.ErrUnchanged
	}
	for i, r := range *f {
		if r.dismissed() && r.Dismissal != last {
			(*f)[i].Dismissal = closed
		}
	}
	return f.renumber(last, 0)
}

// closed is the Dismissal of a report that can no longer be reopened.
const closed = -1

func (f *file) renumber(from, to int) error {
	err := store.ErrUnchanged
	for i, r := range *f {
		if r.Dismissal == from {
			(*f)[i].Dismissal, err = to, nil
		}
	}
	return err
}

// withdraw removes what a reporter filed up to some time.
func (f *file) withdraw(reporterID string, until time.Time) error {
	before := len(*f)
	*f = slices.DeleteFunc(*f, func(r Report) bool { return r.ByID == reporterID && !r.At.After(until) })
	if len(*f) == before {
		return store.ErrUnchanged
	}
	return nil
}
