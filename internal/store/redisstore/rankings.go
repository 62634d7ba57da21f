package redisstore

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/impatience-race/impatience/internal/store"
)

var errDamagedRanking = errors.New("damaged ranking")

func rankingKeys(ranking string) []string {
	return []string{key("ranking", ranking, "order"), key("ranking", ranking, "members")}
}

// digits is the width of a version and of a tie in a member's row, which holds any int64.
const digits = 19

// encodeRow returns a member's row: version, tie, score, a space and data.
func encodeRow(r store.Ranked, v store.Version) string {
	return fmt.Sprintf("%0*d%0*d%d %s", digits, v, digits, r.Tie, r.Score, r.Data)
}

func decodeRow(member, row string, rank int) (store.Placed, error) {
	numbers, data, ok := strings.Cut(row, " ")
	if !ok || len(numbers) <= 2*digits {
		return store.Placed{}, errDamagedRanking
	}
	tie, tieErr := strconv.ParseInt(numbers[digits:2*digits], 10, 64)
	score, scoreErr := strconv.ParseInt(numbers[2*digits:], 10, 64)
	if tieErr != nil || scoreErr != nil {
		return store.Placed{}, errDamagedRanking
	}
	return store.Placed{Ranked: store.Ranked{Member: member, Score: score, Tie: tie, Data: []byte(data)}, Rank: rank}, nil
}

// SetRank implements [store.Rankings].
func (s *Store) SetRank(ctx context.Context, ranking string, r store.Ranked, v store.Version) error {
	return s.run(ctx, rankWriteScript, rankingKeys(ranking), r.Member, encodeRow(r, v), r.Score).Err()
}

// RemoveRank implements [store.Rankings].
func (s *Store) RemoveRank(ctx context.Context, ranking, member string, v store.Version) error {
	return s.run(ctx, rankWriteScript, rankingKeys(ranking), member, fmt.Sprintf("%0*d", digits, v), "").Err()
}

// Range implements [store.Rankings].
func (s *Store) Range(ctx context.Context, ranking string, from, limit int) (members []store.Placed, size int, err error) {
	if limit <= 0 {
		return s.zrange(ctx, ranking, 0, 1, 0) // an end of -1 would mean the last member
	}
	from = max(from, 0)
	return s.zrange(ctx, ranking, from, from, from+min(limit-1, math.MaxInt-from))
}

// RangeUpTo implements [store.Rankings].
func (s *Store) RangeUpTo(ctx context.Context, ranking string, score int64, limit int) ([]store.Placed, error) {
	members, _, err := s.zrange(ctx, ranking, 0, "-inf", score, "BYSCORE", "LIMIT", 0, max(limit, 0))
	return members, err
}

// zrange returns the members that ZRANGE finds with args, the first of which has rank first.
func (s *Store) zrange(ctx context.Context, ranking string, first int, args ...any) (members []store.Placed, size int, err error) {
	reply, err := s.run(ctx, rankRangeScript, rankingKeys(ranking), args...).StringSlice()
	if err != nil {
		return nil, 0, err
	}
	for found := range slices.Chunk(reply[1:], 2) {
		placed, err := decodeRow(found[0], found[1], first+len(members))
		if err != nil {
			return nil, 0, err
		}
		members = append(members, placed)
	}
	size, err = strconv.Atoi(reply[0])
	return members, size, err
}

// Ranks implements [store.Rankings].
func (s *Store) Ranks(ctx context.Context, ranking string, members []string) ([]store.Placed, error) {
	var args []any
	for _, member := range slices.Compact(slices.Sorted(slices.Values(members))) {
		args = append(args, member)
	}
	reply, err := s.run(ctx, rankFindScript, rankingKeys(ranking), args...).StringSlice()
	if err != nil {
		return nil, err
	}
	var ranks []store.Placed
	for found := range slices.Chunk(reply, 3) {
		rank, err := strconv.Atoi(found[0])
		if err != nil {
			return nil, err
		}
		placed, err := decodeRow(found[1], found[2], rank)
		if err != nil {
			return nil, err
		}
		ranks = append(ranks, placed)
	}
	slices.SortFunc(ranks, func(a, b store.Placed) int { return a.Rank - b.Rank })
	return ranks, nil
}

// ExpireRanking implements [store.Rankings].
func (s *Store) ExpireRanking(ctx context.Context, ranking string, at time.Time) error {
	err := s.run(ctx, expireScript, rankingKeys(ranking), expiryArg(at)).Err()
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	return err
}
