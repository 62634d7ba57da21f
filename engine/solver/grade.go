package solver

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/internal/splitmix"
	"github.com/impatience-race/impatience/internal/games/greedy"
	"github.com/impatience-race/impatience/internal/games/rulebook"
)

// Difficulty says how forgiving a deal is of play without a plan.
type Difficulty string

// The difficulties. Each game has its own bands, which docs/contributors/deal-format.md gives.
const (
	Easy   Difficulty = "easy"
	Medium Difficulty = "medium"
	Hard   Difficulty = "hard"
)

const playouts = 1000

// ParseDifficulty reads "easy", "medium" or "hard", in any case.
func ParseDifficulty(s string) (Difficulty, error) {
	switch d := Difficulty(strings.ToLower(strings.TrimSpace(s))); d {
	case Easy, Medium, Hard:
		return d, nil
	}
	return "", fmt.Errorf("there is no difficulty %.32q; choose %s, %s or %s", s, Easy, Medium, Hard)
}

// Grade plays p 1,000 times at random and grades it by how many of the playouts
// clear it or, in a sprint, by how many plays they had to choose from. The cards
// themselves seed the playouts, so a layout has one grade whether it was dealt or
// typed in. Grade does not tell whether p can be cleared at all; [Solve] does.
func Grade(p engine.Position) Difficulty {
	grading := rulebook.Of(p.Game()).Grading
	switch score := score(p, grading.Easy); {
	case score >= grading.Easy:
		return Easy
	case score >= grading.Medium:
		return Medium
	default:
		return Hard
	}
}

// score may stop early at enough.
func score(p engine.Position, enough int) int {
	random := seed(p)
	if rulebook.Of(p.Game()).Grading.Sprint {
		offered := 0
		for range playouts {
			_, n := playout(p, &random)
			offered += n
		}
		return offered / playouts
	}
	clears := func() bool { cleared, _ := playout(p, &random); return cleared }
	if onlyPairs(p.Game()) {
		b := newBoard(p)
		clears = func() bool { return b.playout(&random) }
	}
	wins := 0
	for i := 0; i < playouts && wins < enough; i++ {
		if clears() {
			wins++
		}
	}
	return wins
}

// seed hashes the cards' letters in the order of their layout.
func seed(p engine.Position) splitmix.Source {
	l, hash := p.Layout(), fnv.New64a()
	for _, card := range slices.Concat(slices.Concat(l.Piles...), l.Stock, l.Waste, l.Reserve) {
		hash.Write([]byte(card.String()))
	}
	return splitmix.Source(hash.Sum64())
}

// playout plays greedily to the end, and counts the plays it had to choose from.
func playout(p engine.Position, random *splitmix.Source) (cleared bool, offered int) {
	var buf [maxPairs]engine.Play
	for {
		plays := greedy.Narrow(p, p.Plays(buf[:0]))
		if len(plays) == 0 {
			return p.Left() == 0, offered
		}
		p, offered = after(p, plays[random.Below(len(plays))]), offered+len(plays)
	}
}

// playout makes the same choices as the function of that name, several times faster.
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
