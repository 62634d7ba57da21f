package rulebook

import "fmt"

// Advice maps each rank's letter, "A" to "K", to a sentence that tells a player
// what the rank leaves with.
func (g *Game) Advice() map[string]string {
	advice := make(map[string]string, len(RankLetters))
	for i, letter := range RankLetters {
		advice[string(letter)] = g.Advise(i + 1)
	}
	return advice
}

// adviseTotal is the advice for a rank that pairs by adding up to total.
func adviseTotal(rank, total int) string {
	partner := withArticle(total - rank)
	if rank == total-rank {
		partner = "another " + RankName(rank)
	}
	// "A 2" would read as an Ace and a 2.
	return fmt.Sprintf("Each %s pairs with %s to make %d.", RankName(rank), partner, total)
}

func adviseThirteen(rank int) string {
	if rank == king {
		return "A King is 13, and leaves alone."
	}
	return adviseTotal(rank, 13)
}

func withArticle(rank int) string {
	if rank == ace || rank == 8 {
		return "an " + RankName(rank)
	}
	return "a " + RankName(rank)
}
