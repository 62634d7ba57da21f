package engine

import "fmt"

// Advice maps each rank's letter, "A" to "K", to a sentence that tells a player
// what the rank leaves with. The caller owns the result.
func (g *Game) Advice() map[string]string {
	advice := make(map[string]string, len(rankLetters))
	for i, letter := range rankLetters {
		advice[string(letter)] = g.advice(i + 1)
	}
	return advice
}

// adviseTotal is the advice for a rank that pairs by adding up to total.
func adviseTotal(rank, total int) string {
	partner := withArticle(total - rank)
	if rank == total-rank {
		partner = "another " + rankNames[rank]
	}
	// "A 2" would read as an Ace and a 2.
	return fmt.Sprintf("Each %s pairs with %s to make %d.", rankNames[rank], partner, total)
}

func adviseThirteen(rank int) string {
	if rank == king {
		return "A King is 13, and leaves alone."
	}
	return adviseTotal(rank, 13)
}

func withArticle(rank int) string {
	if rank == ace || rank == 8 {
		return "an " + rankNames[rank]
	}
	return "a " + rankNames[rank]
}
