// Package rivalry counts how a player has done against each of their friends.
//
// The counts are a stored fold of the player's history, brought up to date when they are
// read. A history has each race once, so settling a race again changes nothing, and the
// end of a race costs no more for the friends in it.
package rivalry

import (
	"context"
	"slices"

	"github.com/impatience-race/impatience/internal/stats"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/match"
)

const (
	// lookBack is how many of a player's latest races a new count starts from.
	lookBack    = 2000
	resultsPage = 200
)

// Tally is the races that a player and a friend were both in, by which of them placed higher.
type Tally struct {
	FriendID string `json:"id"`
	Won      int    `json:"won,omitzero"`
	Lost     int    `json:"lost,omitzero"`
	Tied     int    `json:"tied,omitzero"`
}

func (t *Tally) add(own, theirs match.Standing) {
	switch {
	case own.Removed || theirs.Removed || own.Absent || theirs.Absent:
	case own.Place < theirs.Place:
		t.Won++
	case own.Place > theirs.Place:
		t.Lost++
	default:
		t.Tied++
	}
}

// record is a player's tallies, as of a history with that many lines and that newest race.
type record struct {
	Lines   int     `json:"lines"`
	Newest  string  `json:"newest"`
	Tallies []Tally `json:"tallies"`
}

func (rec *record) index(friendID string) int {
	return slices.IndexFunc(rec.Tallies, func(t Tally) bool { return t.FriendID == friendID })
}

// Results returns the results of those races that have one.
type Results func(ctx context.Context, raceIDs []string) ([]match.Result, error)

// Service reads tallies.
type Service struct {
	stats   *stats.Service
	results Results
	records store.Table[record]
}

// NewService returns the tallies kept in s.
func NewService(s store.Records, histories *stats.Service, results Results) *Service {
	return &Service{stats: histories, results: results, records: store.Table[record]{Records: s, Format: keys.Rivalries}}
}

// Tallies returns a player's tally against each of their friends, by the friend's id.
func (s *Service) Tallies(ctx context.Context, playerID string, friendIDs []string) (map[string]Tally, error) {
	if len(friendIDs) == 0 {
		return nil, nil
	}
	rec, _, err := s.records.Update(ctx, playerID, func(rec *record, _ bool) error { return s.catchUp(ctx, playerID, rec, friendIDs) })
	tallies := make(map[string]Tally, len(rec.Tallies))
	for _, t := range rec.Tallies {
		tallies[t.FriendID] = t
	}
	return tallies, err
}

// Forget erases a player's tallies. If they are read again, they are counted afresh.
func (s *Service) Forget(ctx context.Context, playerID string) error {
	_, err := s.records.Remove(ctx, playerID)
	return err
}

// Drop erases a player's tally against one friend.
func (s *Service) Drop(ctx context.Context, playerID, friendID string) error {
	_, _, err := s.records.Update(ctx, playerID, func(rec *record, _ bool) error {
		i := rec.index(friendID)
		if i < 0 {
			return store.ErrUnchanged
		}
		rec.Tallies = slices.Delete(rec.Tallies, i, i+1)
		return nil
	})
	return err
}

// catchUp adds the new races to the tallies that rec has, and starts one for each new friend.
func (s *Service) catchUp(ctx context.Context, playerID string, rec *record, friendIDs []string) error {
	history, size, err := s.stats.History(ctx, playerID, 0, 1)
	if err != nil {
		return err
	}
	hasNewFriend := slices.ContainsFunc(friendIDs, func(id string) bool { return rec.index(id) < 0 })
	fresh, follows := rec.since(history, size)
	switch {
	case size == 0:
		rec.Tallies = nil
		return store.ErrUnchanged
	case follows && !hasNewFriend:
		return store.ErrUnchanged
	case !hasNewFriend:
		history, size, err = s.stats.History(ctx, playerID, 0, min(max(size-rec.Lines, 0)+1, lookBack))
		fresh, follows = rec.since(history, size)
	}
	if err == nil && (hasNewFriend || !follows) {
		history, size, err = s.stats.History(ctx, playerID, 0, lookBack)
		fresh, follows = rec.since(history, size)
	}
	if err != nil {
		return err
	}

	kept, started := map[string]*Tally{}, map[string]*Tally{}
	tallies := make([]Tally, len(friendIDs))
	for i, id := range friendIDs {
		if old := rec.index(id); old >= 0 && follows {
			tallies[i], kept[id] = rec.Tallies[old], &tallies[i]
		} else {
			tallies[i], started[id] = Tally{FriendID: id}, &tallies[i]
		}
	}
	if err := s.count(ctx, playerID, fresh, kept); err != nil {
		return err
	}
	*rec = record{Lines: size, Tallies: tallies}
	if len(history) > 0 {
		rec.Newest = history[0].RaceID
	}
	return s.count(ctx, playerID, history, started)
}

// since returns the races that rec lacks, given the top of a history of that size. It
// reports false if the rest is not what rec has counted, as when a race was settled late.
func (rec *record) since(top []stats.Outcome, size int) (fresh []stats.Outcome, follows bool) {
	n := size - rec.Lines
	if n < 0 || n >= len(top) || top[n].RaceID != rec.Newest {
		return nil, false
	}
	return top[:n], true
}

// count adds some of a player's races to tallies, which are by friend.
func (s *Service) count(ctx context.Context, playerID string, races []stats.Outcome, tallies map[string]*Tally) error {
	var raceIDs []string
	for _, race := range races {
		if race.Racers > 1 && len(tallies) > 0 {
			raceIDs = append(raceIDs, race.RaceID)
		}
	}
	for page := range slices.Chunk(raceIDs, resultsPage) {
		results, err := s.results(ctx, page)
		if err != nil {
			return err
		}
		for _, result := range results {
			own, _ := result.Standing(playerID)
			for _, theirs := range result.Standings {
				if t := tallies[theirs.ID]; t != nil {
					t.add(own, theirs)
				}
			}
		}
	}
	return nil
}
