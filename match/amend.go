package match

import "slices"

// Without returns the result with exactly those racers removed, whoever was removed from r.
// The others move up, and the removed share the place after them. The standings keep their
// order, and their ratings are as raced: whatever rated the race must rate it again.
func (r Result) Without(racerIDs []string) Result {
	raced := r.Standings
	if r.Original != nil {
		raced = r.Original
	}
	raced = slices.Clone(raced)
	for i := range raced {
		raced[i].Removed = false // an earlier release marked a removal, and mended nothing
	}
	r.Standings, r.Original = raced, nil
	if len(racerIDs) == 0 {
		return r
	}

	kept := slices.DeleteFunc(slices.Clone(raced), func(s Standing) bool { return slices.Contains(racerIDs, s.ID) })
	r.Standings, r.Original = slices.Clone(raced), raced
	for i, s := range raced {
		mended := &r.Standings[i]
		mended.Removed = slices.Contains(racerIDs, s.ID)
		mended.Place = 1
		for _, rival := range kept {
			if mended.Removed || rival.Place < s.Place {
				mended.Place++
			}
		}
	}
	return r
}

// RemovedIDs returns the racers whose results have been removed.
func (r Result) RemovedIDs() []string {
	var ids []string
	for _, s := range r.Standings {
		if s.Removed {
			ids = append(ids, s.ID)
		}
	}
	return ids
}
