package engine

var baroness = &Game{
	id:        "baroness",
	version:   1,
	name:      "Baroness",
	summary:   "Pair cards that total 13; a King leaves alone. Move a card to an empty pile, or deal five more.",
	advice:    adviseThirteen,
	shape:     shape{piles: []int{1, 1, 1, 1, 1}},
	mechanics: Mechanics{Stock: ToPiles, Shifts: true},
	matches:   newMatches(totalling(13), ofRanks(king)),
	grading:   Grading{Easy: 400, Medium: 50},
}
