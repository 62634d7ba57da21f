package rulebook

import "slices"

var elevens = &Game{
	ID:        "elevens",
	Version:   1,
	Name:      "Elevens",
	Summary:   "A sprint: pair cards that total 11, or take a Jack, a Queen and a King together.",
	Advise:    elevensAdvice,
	Shape:     Shape{Piles: slices.Repeat([]int{1}, 9)},
	Mechanics: Mechanics{Stock: Refill},
	Matches:   append(totalling(11), ofRanks(jack, queen, king)),
	Grading:   Grading{Sprint: true, Easy: 73, Medium: 64},
}

func elevensAdvice(rank int) string {
	if rank >= jack {
		return "A Jack, a Queen and a King leave together."
	}
	return adviseTotal(rank, 11)
}
