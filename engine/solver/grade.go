package solver

import (
	"fmt"
	"hash/fnv"
	"strings"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/internal/splitmix"
)

// Difficulty says how forgiving a deal is of play without a plan.
type Difficulty string

// The difficulties, by the share of random playouts that clear a deal.
const (
	Easy   Difficulty = "easy"   // 15% or more
	Medium Difficulty = "medium" // 3% or more
	Hard   Difficulty = "hard"   // under 3%
)

const (
	playouts   = 1000
	easyWins   = 150
	mediumWins = 30
)

// ParseDifficulty reads "easy", "medium" or "hard", in any case.
func ParseDifficulty(s string) (Difficulty, error) {
	switch d := Difficulty(strings.ToLower(strings.TrimSpace(s))); d {
	case Easy, Medium, Hard:
		return d, nil
	}
	return "", fmt.Errorf("there is no difficulty %.32q; choose %s, %s or %s", s, Easy, Medium, Hard)
}

// Grade plays p 1,000 times at random and grades it by how many of the playouts
// clear it. The cards themselves seed the playouts, so a layout has one grade
// whether it was dealt or typed in. A lost position is [Hard]; [Solve] tells the
// two apart.
func Grade(p engine.Position) Difficulty {
	switch wins := randomWins(p, easyWins); {
	case wins >= easyWins:
		return Easy
	case wins >= mediumWins:
		return Medium
	default:
		return Hard
	}
}

// randomWins counts the playouts that clear p, and stops early at enough.
func randomWins(p engine.Position, enough int) int {
	b := newBoard(p)
	random := b.seed()
	wins := 0
	for i := 0; i < playouts && wins < enough; i++ {
		if b.playout(&random) {
			wins++
		}
	}
	return wins
}

// seed hashes the cards' letters in slot order.
func (b *board) seed() splitmix.Source {
	hash := fnv.New64a()
	for _, card := range b.cards[:b.all.count()] {
		hash.Write([]byte(card.String()))
	}
	return splitmix.Source(hash.Sum64())
}

// playout removes pairs at random until there is none, and reports whether that
// cleared the board.
func (b *board) playout(random *splitmix.Source) bool {
	var buf [maxPairs]slots
	for exposed := b.tops; exposed != 0; {
		pairs := b.pairs(exposed, buf[:0])
		if len(pairs) == 0 {
			return false
		}
		pair := pairs[random.Below(len(pairs))]
		exposed = exposed&^pair | b.under(pair)
	}
	return true
}
