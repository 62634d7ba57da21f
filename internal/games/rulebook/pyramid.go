package rulebook

import "slices"

const pyramidRows = 7

var pyramid = &Game{
	ID:        "pyramid",
	Version:   1,
	Name:      "Pyramid",
	Summary:   "Pair uncovered cards that total 13: Ace is 1, Jack 11 and Queen 12. A King leaves alone.",
	Advise:    adviseThirteen,
	Shape:     Shape{Piles: slices.Repeat([]int{1}, pyramidRows*(pyramidRows+1)/2), Redeals: 2},
	Mechanics: Mechanics{Covers: pyramidCovers(), Stock: ToWaste},
	Matches:   append(totalling(13), ofRanks(king)),
	Grading:   Grading{Easy: 250, Medium: 10},
}

// pyramidCovers numbers the places row by row from the apex, left to right.
func pyramidCovers() [][]int {
	var covers [][]int
	for row := 1; row <= pyramidRows; row++ {
		for range row {
			over := []int{} // never nil, which clients would be sent as null
			if below := len(covers) + row; row < pyramidRows {
				over = []int{below, below + 1}
			}
			covers = append(covers, over)
		}
	}
	return covers
}
