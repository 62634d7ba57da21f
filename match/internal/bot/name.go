package bot

import (
	"slices"
	"strconv"
	"strings"
)

// Each level has its own cast, so that regulars know what they are up against.
var names = map[Level][]string{
	Easy:   {"Dozy Deuce", "Butterfingers", "Aunt Patience", "Second Thoughts", "Sir Undo", "Tea Break", "Dawdle"},
	Medium: {"Steady Jack", "Penny Ante", "Club Regular", "Middling Seven", "Riffle", "Even Steven", "Madam Shuffle"},
	Hard:   {"Card Sharp", "Quick Knave", "Diamond Lil", "Sleight", "Baron Brisk", "Cool Hand", "The Croupier"},
	Expert: {"The Duchess", "Ace of Haste", "Red Queen", "Clean Sweep", "Blitz King", "Maestro", "Last Word"},
}

// Name returns a name for a bot of the level that is not in taken, in any case.
// Once the level's names run out it numbers them, as in "Riffle 2".
func Name(level Level, taken []string) string {
	cast, ok := names[level]
	if !ok {
		cast = names[Medium]
	}
	for i := 0; ; i++ {
		name := cast[i%len(cast)]
		if round := i / len(cast); round > 0 {
			name += " " + strconv.Itoa(round+1)
		}
		if !slices.ContainsFunc(taken, func(other string) bool { return strings.EqualFold(other, name) }) {
			return name
		}
	}
}
