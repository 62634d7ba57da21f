// Package leaderboard keeps and reads the boards. It knows how they are ordered
// and how long they last; package stats decides what goes on them.
package leaderboard

import (
	"context"
	"fmt"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/telemetry"
)

// Service reads and writes boards.
type Service struct {
	store     store.Store
	telemetry *telemetry.Telemetry
}

// NewService returns the boards kept in s.
func NewService(s store.Store, t *telemetry.Telemetry) *Service {
	return &Service{store: s, telemetry: t}
}

// Post sets a player's mark. Here and in Restore and Remove, a write at an older version
// than the player's last on that board is ignored.
func (s *Service) Post(ctx context.Context, b Board, playerID string, m Mark, v store.Version) error {
	if err := s.write(ctx, b, playerID, m, v); err != nil || b.life() == 0 {
		return err
	}
	return s.store.ExpireRanking(ctx, b.ranking(), s.store.Now().Add(b.life()))
}

// Restore is Post for a mark from the past. It neither prolongs a board nor revives one that has expired.
func (s *Service) Restore(ctx context.Context, b Board, playerID string, m Mark, v store.Version) error {
	if b.life() == 0 {
		return s.write(ctx, b, playerID, m, v)
	}
	top, size, err := s.store.Range(ctx, b.ranking(), 0, 1)
	expiry := m.At.Add(b.life())
	if err != nil || size == 0 && !expiry.After(s.store.Now()) {
		return err
	}
	othersKeepIt := size > 1 || size == 1 && top[0].Member != playerID
	if err := s.write(ctx, b, playerID, m, v); err != nil || othersKeepIt {
		return err
	}
	return s.store.ExpireRanking(ctx, b.ranking(), expiry)
}

// Remove takes a player off a board.
func (s *Service) Remove(ctx context.Context, b Board, playerID string, v store.Version) error {
	return s.store.RemoveRank(ctx, b.ranking(), playerID, v)
}

func (s *Service) write(ctx context.Context, b Board, playerID string, m Mark, v store.Version) error {
	data, err := store.Encode(keys.Board, m)
	if err != nil {
		return err
	}
	return s.store.SetRank(ctx, b.ranking(), store.Ranked{Member: playerID, Score: b.sign() * m.Value, Tie: m.tie(), Data: data}, v)
}

// Announce tells every node that a game's boards have changed. It is best
// effort, since open boards are also read every few seconds.
func (s *Service) Announce(ctx context.Context, game string) {
	_ = s.store.Publish(ctx, keys.BoardsTopic+game, []byte(game))
}

// Subscribe calls changed, which must not block, when a game's boards change.
func (s *Service) Subscribe(game string, changed func()) (cancel func()) {
	return s.store.Subscribe(keys.BoardsTopic+game, func([]byte) { changed() })
}

// Entry is a row of a board.
type Entry struct {
	Mark
	Rank     int // from 1
	PlayerID string
}

// Query is the part of a board to read.
type Query struct {
	From, Limit int
	Around      string   // a player to centre on, in place of From
	Among       []string // if not nil, only these players, ranked among themselves
	Pin         string   // a player to find wherever they are
}

// Page is the answer to a Query.
type Page struct {
	Entries []Entry
	From    int
	Size    int
	Pinned  *Entry
}

// Read returns part of a board.
func (s *Service) Read(ctx context.Context, b Board, q Query) (Page, error) {
	wanted := q.Among
	for _, id := range []string{q.Around, q.Pin} {
		if id != "" && q.Among == nil {
			wanted = append(wanted, id)
		}
	}
	found, err := s.Find(ctx, b, wanted...)
	if err != nil {
		return Page{}, err
	}

	page := Page{From: q.From}
	for i := range found {
		e := &found[i]
		if q.Among != nil {
			e.Rank = i + 1
		}
		if e.PlayerID == q.Around {
			page.From = max(e.Rank-1-q.Limit/2, 0)
		}
		if e.PlayerID == q.Pin {
			page.Pinned = e
		}
	}
	if q.Among != nil {
		page.Size = len(found)
		page.Entries = found[min(page.From, len(found)):min(page.From+q.Limit, len(found))]
		return page, nil
	}
	placed, size, err := s.store.Range(ctx, b.ranking(), page.From, q.Limit)
	if err != nil {
		return Page{}, fmt.Errorf("read %s: %w", b.ranking(), err)
	}
	page.Size, page.Entries = size, s.entries(b, placed)
	return page, nil
}

// Find returns the entries of those of the players who are on a board, best first.
func (s *Service) Find(ctx context.Context, b Board, playerIDs ...string) ([]Entry, error) {
	if len(playerIDs) == 0 {
		return nil, nil
	}
	placed, err := s.store.Ranks(ctx, b.ranking(), playerIDs)
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", b.ranking(), err)
	}
	return s.entries(b, placed), nil
}

// Values is Find for a caller who wants only each player's value.
func (s *Service) Values(ctx context.Context, b Board, playerIDs []string) (map[string]int64, error) {
	found, err := s.Find(ctx, b, playerIDs...)
	values := make(map[string]int64, len(found))
	for _, e := range found {
		values[e.PlayerID] = e.Value
	}
	return values, err
}

// entries decodes a board's rows, leaving out any that cannot be read.
func (s *Service) entries(b Board, placed []store.Placed) []Entry {
	rows := make([]Entry, 0, len(placed))
	for _, p := range placed {
		mark, err := store.Decode[Mark](keys.Board, p.Data)
		if err != nil {
			s.telemetry.Skipped(fmt.Errorf("read %s in %s: %w", p.Member, b.ranking(), err))
			continue
		}
		rows = append(rows, Entry{Mark: mark, Rank: p.Rank + 1, PlayerID: p.Member})
	}
	return rows
}
