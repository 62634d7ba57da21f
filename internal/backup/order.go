package backup

import (
	"context"
	"hash/maphash"
	"strings"
	"time"

	"github.com/impatience-race/impatience/internal/cup"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/match/referee"
)

// copier reads a store that is being written to, so that each race is whole in
// the copy, or absent from it, or due to be settled again.
//
// It reads effects before their causes, so the copy has the cause of every effect
// that it has. A race that was settled before any effect was read has all of its
// effects there. Any other goes in unsettled and due, since settling is safe to repeat.
type copier struct {
	emit func(store.Item) error
	now  time.Time

	races, held idSet           // those in the copy; those whose logs it must keep
	cups        idSet           // the keys of those in the copy
	unscheduled map[job]bool    // needed by the copy, and not yet due in it
	orphans     map[string]bool // logs of no race in the copy
}

type job struct{ queue, id string }

// copyStore calls emit with the items of a backup of from.
func copyStore(ctx context.Context, from store.Dumper, emit func(store.Item) error) error {
	c := &copier{emit: emit, now: from.Now(), races: idSet{}, held: idSet{}, cups: idSet{}, unscheduled: map[job]bool{}, orphans: map[string]bool{}}
	var parts []store.Part
	var takers []func(store.Item) error
	read := func(part store.Part, take func(store.Item) error) {
		parts, takers = append(parts, part), append(takers, take)
	}
	ranking, record := store.RankingKind, store.RecordKind

	read(store.Part{Kind: record, Prefix: keys.Race.Prefix}, c.settledRace)
	// Boards come before the careers whose versions they carry, so that a career's
	// next version outranks them on any clock.
	read(store.Part{Kind: ranking, Except: []string{keys.History.Prefix, keys.Holds, keys.Due}}, emit)
	read(store.Part{Kind: record, Except: []string{keys.Race.Prefix, keys.Room.Prefix, keys.Player.Prefix, keys.Contacts.Prefix, keys.Cup.Prefix, keys.ModeratorLink.Prefix, keys.Indexed.Prefix, keys.Backup.Prefix, keys.TLSLock.Prefix}}, emit)
	// Contacts are written before the friendships that they lead to.
	read(store.Part{Kind: record, Prefix: keys.Contacts.Prefix}, emit)
	// A second reading finds the next of a series, if it was made during the first.
	for range 2 {
		read(store.Part{Kind: record, Prefix: keys.Cup.Prefix, Only: func(key string) bool { return !c.cups.has(key) }}, c.cup)
	}
	read(store.Part{Kind: record, Prefix: keys.Room.Prefix}, emit)
	read(store.Part{Kind: ranking, Only: precedesCareers}, c.historyOrHold)
	read(store.Part{Kind: record, Prefix: keys.Race.Prefix, Only: func(key string) bool { return !c.races.has(raceID(key)) }}, c.otherRace)
	read(store.Part{Kind: record, Prefix: keys.Player.Prefix}, emit)
	read(store.Part{Kind: store.LogKind}, c.log)
	// A race falls due within seconds before its log is closed, so this comes after the logs.
	read(store.Part{Kind: ranking, Prefix: keys.Due}, c.due)
	read(store.Part{Kind: record, Prefix: keys.Race.Prefix, Only: func(key string) bool { return c.orphans[raceID(key)] }}, c.lateRace)
	// The logs that remain belong to no race at all, and a backup is no place to judge them.
	read(store.Part{Kind: store.LogKind, Only: func(id string) bool { return c.orphans[id] }}, emit)

	if err := from.Dump(ctx, parts, func(part int, item store.Item) error { return takers[part](item) }); err != nil {
		return err
	}
	return c.finish()
}

func raceID(key string) string { return strings.TrimPrefix(key, keys.Race.Prefix) }

// precedesCareers reports whether a ranking is written before the career that reflects it.
func precedesCareers(ranking string) bool {
	return strings.HasPrefix(ranking, keys.History.Prefix) || strings.HasPrefix(ranking, keys.Holds)
}

func (c *copier) settledRace(item store.Item) error {
	if referee.Pending(*item.Record) {
		return nil
	}
	c.races.add(raceID(item.Name))
	return c.emit(item)
}

// cup keeps a job for a cup that needs one, since its own may be done before the jobs are read.
func (c *copier) cup(item store.Item) error {
	c.cups.add(item.Name)
	if id, pending := cup.PendingJob(*item.Record); pending {
		c.unscheduled[job{keys.DueCups, id}] = true
	}
	return c.emit(item)
}

func (c *copier) historyOrHold(item store.Item) error {
	if id, isHold := strings.CutPrefix(item.Name, keys.Holds); isHold {
		c.held.add(id)
	}
	return c.emit(item)
}

func (c *copier) otherRace(item store.Item) (err error) {
	if item.Record.Value, err = referee.Unsettle(*item.Record); err != nil {
		return describe(store.RecordKind, item.Name, err)
	}
	c.races.add(raceID(item.Name))
	c.unscheduled[job{keys.DueRaces, raceID(item.Name)}] = true
	return c.emit(item)
}

func (c *copier) log(item store.Item) error {
	if !c.races.has(item.Name) {
		c.orphans[item.Name] = true
		return nil
	}
	if c.held.has(item.Name) {
		item.Expires = time.Time{} // the race that has let go of it since may not be in the copy
	}
	return c.emit(item)
}

func (c *copier) due(item store.Item) error {
	delete(c.unscheduled, job{item.Name, item.Member.Member})
	return c.emit(item)
}

// lateRace leaves out the log of a race that began too late to be in the copy.
func (c *copier) lateRace(item store.Item) error {
	delete(c.orphans, raceID(item.Name))
	return nil
}

func (c *copier) finish() error {
	for j := range c.unscheduled {
		member := store.Member{Ranked: store.Ranked{Member: j.id, Score: c.now.UnixMilli()}}
		if err := c.emit(store.Item{Name: j.queue, Member: &member}); err != nil {
			return err
		}
	}
	return nil
}

// idSet holds hashes, since there is an id for every race that was ever run.
type idSet map[uint64]struct{}

var idSeed = maphash.MakeSeed()

func (s idSet) add(id string) { s[maphash.String(idSeed, id)] = struct{}{} }

func (s idSet) has(id string) bool {
	_, found := s[maphash.String(idSeed, id)]
	return found
}
