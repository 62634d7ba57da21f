package rulebook

// RankLetters spells the ranks in order, from 1 for the Ace.
const RankLetters = "A23456789TJQK"

const ace, jack, queen, king = 1, 11, 12, 13

var rankNames = [...]string{ace: "Ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King"}

// RankName is a rank as a player says it: "7" or "Queen".
func RankName(rank int) string { return rankNames[rank] }
