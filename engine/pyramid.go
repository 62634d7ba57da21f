package engine

import "slices"

const pyramidRows = 7

var pyramid = &Game{
	id:        "pyramid",
	version:   1,
	name:      "Pyramid",
	summary:   "Pair uncovered cards that total 13: Ace is 1, Jack 11 and Queen 12. A King leaves alone.",
	advice:    adviseThirteen,
	shape:     shape{piles: slices.Repeat([]int{1}, pyramidRows*(pyramidRows+1)/2), redeals: 2},
	mechanics: Mechanics{Covers: pyramidCovers(), Stock: ToWaste},
	matches:   newMatches(totalling(13), ofRanks(king)),
	grading:   Grading{Easy: 250, Medium: 10},
}

// pyramidCovers numbers the places row by row from the apex, left to right.
func pyramidCovers() [][]int {
	var covers [][]int
	for row := 1; row <= pyramidRows; row++ {
		for range row {
			var over []int
			if below := len(covers) + row; row < pyramidRows {
				over = []int{below, below + 1}
			}
			covers = append(covers, over)
		}
	}
	return covers
}
