package faults

import "slices"

// This file is the recount's own reading of when a race counts, from docs/players/ranking.md.

// counted returns the people whom a rated race rates, and notes why for the others.
func counted(people []*run) (field []*run) {
	cleared := slices.ContainsFunc(people, func(r *run) bool { return r.State == "cleared" && !r.tooFast() })
	for _, r := range people {
		switch {
		case !cleared:
			r.Uncounted.Code = "no_clear"
		case r.novice && 52-r.BestLeft < 13:
			r.Uncounted.Code = "new_guest"
		default:
			field = append(field, r)
		}
	}
	if len(field) == 1 {
		field[0].Uncounted.Code = "no_rival"
		return nil
	}
	return field
}

// dropMismatches undoes what passed between each winner and anyone who was rated over 600 lower.
func dropMismatches(before, after []skill, gains [][]float64) {
	for high := range before {
		for low := range before {
			if before[high].value()-before[low].value() > 600 && gains[high][low] > 0 {
				after[high].mu -= gains[high][low] / 40
				after[low].mu -= gains[low][high] / 40
				gains[high][low], gains[low][high] = 0, 0
			}
		}
	}
}

// source is an opponent on one day. With no id, it is all novices.
type source struct {
	day int64
	id  string
}

type takings struct {
	points    float64
	victories int
}

// excess is what a race would have given beyond the daily limits.
type excess struct {
	points              float64
	everything, victory bool
}

func (e excess) code() string {
	switch {
	case e.points == 0 && e.everything:
		return "rating_gap"
	case e.points > 0 && e.victory:
		return "both_limits"
	case e.points > 0:
		return "rating_limit"
	case e.victory:
		return "victory_limit"
	}
	return ""
}

// take counts the gains of people[self], and their victory if they won, against the day's limits.
func (c *career) take(race *race, people []*run, self int, gains []float64, won bool) excess {
	over, kept, beaten := excess{victory: won}, 0.0, map[*takings]bool{}
	for i, rival := range people {
		if i == self {
			continue
		}
		from := []*takings{c.takingsFrom(race, rival.PlayerID)}
		if rival.novice {
			from = append(from, c.takingsFrom(race, ""))
		}
		points, victories := gains[i], 0
		for _, t := range from {
			points, victories = min(points, 200-t.points), max(victories, t.victories)
		}
		if points < gains[i] && points < 1e-6 {
			points = 0
		}
		for _, t := range from {
			t.points, beaten[t] = t.points+points, true
		}
		kept, over.points, over.victory = kept+points, over.points+(gains[i]-points), over.victory && victories >= 5
	}
	for t := range beaten {
		if won && !over.victory {
			t.victories++
		}
	}
	over.everything = kept == 0
	return over
}

func (c *career) takingsFrom(race *race, id string) *takings {
	from := source{race.EndedAt / (24 * 60 * 60 * 1000), id}
	if c.takings[from] == nil {
		c.takings[from] = &takings{}
	}
	return c.takings[from]
}
