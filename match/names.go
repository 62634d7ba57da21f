package match

import "slices"

// Named returns the spec with every person called what name says for their id.
func (s Spec) Named(name func(string) string) Spec {
	s.Racers = slices.Clone(s.Racers)
	for i := range s.Racers {
		s.Racers[i].rename(name)
	}
	if s.Mode == ModeGhost {
		s.Ghost.rename(name)
	}
	return s
}

// Named returns the result with every person called what name says for their id.
func (r Result) Named(name func(string) string) Result {
	r.Spec, r.Standings = r.Spec.Named(name), slices.Clone(r.Standings)
	for i := range r.Standings {
		r.Standings[i].rename(name)
	}
	return r
}

func (r *Racer) rename(name func(string) string) {
	if r.Bot == "" {
		r.Name = name(r.ID)
	}
}

// Name returns what a racer or ghost was called at the start.
func (s Spec) Name(playerID string) string {
	if i := slices.IndexFunc(s.Racers, func(r Racer) bool { return r.ID == playerID }); i >= 0 {
		return s.Racers[i].Name
	}
	return s.Ghost.Name
}
