package rulebook

var baroness = &Game{
	ID:        "baroness",
	Version:   1,
	Name:      "Baroness",
	Summary:   "Pair cards that total 13; a King leaves alone. Move a card to an empty pile, or deal five more.",
	Advise:    adviseThirteen,
	Shape:     Shape{Piles: []int{1, 1, 1, 1, 1}},
	Mechanics: Mechanics{Stock: ToPiles, Shifts: true},
	Matches:   append(totalling(13), ofRanks(king)),
	Grading:   Grading{Easy: 400, Medium: 50},
}
