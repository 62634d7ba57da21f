package stats

import (
	"context"
	"fmt"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
)

const historyPage = 500

func historyOf(playerID string) string { return keys.History.Prefix + playerID }

// CountSince returns how many of a player's races are as new as the given one,
// which is where those before it begin in History.
func (s *Service) CountSince(ctx context.Context, playerID, raceID string) (int, error) {
	found, err := s.store.Ranks(ctx, historyOf(playerID), []string{raceID})
	if err != nil {
		return 0, err
	}
	if len(found) == 0 {
		return 0, refusal.New(refusal.NotFound, "That race is not in that player's history.")
	}
	return found[0].Rank + 1, nil
}

// History returns part of a player's races, newest first, and how many there are.
// It leaves out any that cannot be read.
func (s *Service) History(ctx context.Context, playerID string, from, limit int) ([]Outcome, int, error) {
	return s.readHistory(ctx, playerID, from, limit, s.skipUnreadable)
}

func (s *Service) skipUnreadable(err error) error {
	s.telemetry.Skipped(err)
	return nil
}

// failOnUnreadable is for a fold, which would store wrong statistics if it skipped a race.
func failOnUnreadable(err error) error { return err }

// readHistory passes the error of each line that it cannot decode to unreadable,
// which returns nil to go on without that line.
func (s *Service) readHistory(ctx context.Context, playerID string, from, limit int, unreadable func(error) error) ([]Outcome, int, error) {
	lines, size, err := s.store.Range(ctx, historyOf(playerID), from, limit)
	if err != nil {
		return nil, 0, fmt.Errorf("read %s: %w", historyOf(playerID), err)
	}
	history := make([]Outcome, 0, len(lines))
	for _, line := range lines {
		o, err := store.Decode[Outcome](keys.History, line.Data)
		if err == nil {
			history = append(history, o)
			continue
		}
		if err := unreadable(fmt.Errorf("read %s in %s: %w", line.Member, historyOf(playerID), err)); err != nil {
			return nil, 0, err
		}
	}
	return history, size, nil
}

// readWholeHistory reads a page at a time. A race that ends meanwhile may be left
// out, and shifts the pages, so repeats are dropped.
func (s *Service) readWholeHistory(ctx context.Context, playerID string, unreadable func(error) error) ([]Outcome, error) {
	var history []Outcome
	seen := map[string]bool{}
	for from := 0; ; from += historyPage {
		page, size, err := s.readHistory(ctx, playerID, from, historyPage, unreadable)
		if err != nil {
			return nil, err
		}
		for _, o := range page {
			if !seen[o.RaceID] {
				history, seen[o.RaceID] = append(history, o), true
			}
		}
		if from+historyPage >= size {
			return history, nil
		}
	}
}

// addToHistory puts an outcome in its player's history, unless an amended one is there.
func (s *Service) addToHistory(ctx context.Context, o Outcome) error {
	data, err := store.Encode(keys.History, o)
	if err != nil {
		return err
	}
	return s.store.SetRank(ctx, historyOf(o.Standing.ID), o.line(data), 0)
}

func (o Outcome) line(data []byte) store.Ranked {
	return store.Ranked{Member: o.RaceID, Score: -o.EndedAt.UnixMilli(), Data: data}
}
