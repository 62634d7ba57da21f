package engine

import "slices"

var elevens = &Game{
	id:        "elevens",
	version:   1,
	name:      "Elevens",
	summary:   "A sprint: pair cards that total 11, or take a Jack, a Queen and a King together.",
	advice:    elevensAdvice,
	shape:     shape{piles: slices.Repeat([]int{1}, 9)},
	mechanics: Mechanics{Stock: Refill},
	matches:   newMatches(totalling(11), ofRanks(jack, queen, king)),
	grading:   Grading{Sprint: true, Easy: 73, Medium: 64},
}

func elevensAdvice(rank int) string {
	if rank >= jack {
		return "A Jack, a Queen and a King leave together."
	}
	return adviseTotal(rank, 11)
}
