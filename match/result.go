package match

import (
	"cmp"
	"slices"
	"time"
)

// The terms of a run's score.
const (
	pointsPerCard     = 50
	pointsForClear    = 1000
	pointsPerSecond   = 10 // for each whole second that a clear is under parTime
	parTime           = 300 * time.Second
	pointsPerTakeback = -20
	pointsPerAid      = -200
)

// Standing is one racer's outcome.
type Standing struct {
	Racer
	Place    int           `json:"place"` // from 1; equals share one, and the next is skipped
	State    State         `json:"state"`
	BestLeft int           `json:"bestLeft"`
	Time     time.Duration `json:"time"`  // from the start to the run's last move
	Moves    int           `json:"moves"` // every accepted action
	Plays    int           `json:"plays"` // those that stood at the end
	Aids     int           `json:"aids"`  // hints and rescues
	Score    int           `json:"score"`
	Rating   Rating        `json:"rating,omitzero"`  // zero unless the racer was rated
	Removed  bool          `json:"removed,omitzero"` // by a moderator
	// Absent marks a racer who was never connected once the race had started. They are
	// not rated, and nobody has beaten them. A log does not show it, so [Race.Result] never sets it.
	Absent bool `json:"absent,omitzero"`
	// ClockStepped marks a clear whose time is in doubt, since the server's clock was
	// set during the run. [Race.Result] never sets this either.
	ClockStepped bool `json:"clockStepped,omitzero"`
	// Unrated and Limits are set with Rating, by whatever rates the race.
	Unrated Unrated `json:"unrated,omitzero"`
	Limits  Limits  `json:"limits,omitzero"`
}

// Result is a finished race.
type Result struct {
	Spec      Spec       `json:"spec"`
	EndedAt   time.Time  `json:"endedAt"`
	Standings []Standing `json:"standings"` // best first, as raced: a removal changes places, and not the order
	// Revision counts the removals and restorations. Original is the standings as raced, while any is removed.
	Revision int        `json:"revision,omitzero"`
	Original []Standing `json:"original,omitzero"`
	// Limited marks a race that was rated under the daily [Limits], which an earlier release did not have.
	Limited bool `json:"limited,omitzero"`
}

// Result ranks the runs as they stand: those who cleared by time and then by
// order in the log, the others by the fewest cards they ever had left.
func (r *Race) Result(endedAt time.Time) Result {
	standings := make([]Standing, len(r.spec.Racers))
	for i, racer := range r.spec.Racers {
		standings[i] = r.standing(racer)
	}
	compare := func(a, b Standing) int {
		if a.State == Cleared && b.State == Cleared {
			return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(r.Run(a.ID).last.Offset, r.Run(b.ID).last.Offset))
		}
		return cmp.Compare(a.BestLeft, b.BestLeft)
	}
	slices.SortStableFunc(standings, compare)
	for i := range standings {
		standings[i].Place = i + 1
		if i > 0 && compare(standings[i-1], standings[i]) == 0 {
			standings[i].Place = standings[i-1].Place
		}
	}
	return Result{Spec: *r.spec, EndedAt: endedAt, Standings: standings}
}

func (r *Race) standing(racer Racer) Standing {
	run := r.Run(racer.ID)
	s := Standing{
		Racer:    racer,
		State:    run.state,
		BestLeft: run.bestLeft,
		Moves:    run.seq,
		Plays:    run.line.depth,
		Aids:     run.hints + run.rescues,
	}
	if run.seq > 0 {
		s.Time = run.last.At.Sub(r.spec.StartsAt)
	}
	if s.State == Racing {
		s.State = TimedOut
	}
	cleared := run.line.ancestor(0).position.Left() - run.bestLeft
	s.Score = pointsPerCard*cleared + pointsPerTakeback*run.takebacks + pointsPerAid*s.Aids
	if s.State == Cleared {
		s.Score += pointsForClear + pointsPerSecond*int(max(parTime-s.Time, 0)/time.Second)
	}
	s.Score = max(s.Score, 0)
	return s
}

// ReplayEndsAt returns when the race's clock stops in a replay. That is after its
// end if bots were played out ahead of time.
func (r Result) ReplayEndsAt() time.Time {
	length := r.EndedAt.Sub(r.Spec.StartsAt)
	for _, s := range r.Standings {
		length = max(length, s.Time)
	}
	return r.Spec.StartsAt.Add(length)
}

// Winner returns the racer who alone took first place from at least one rival who was there.
// If the winner's result is removed, the next racer takes their place.
func (r Result) Winner() (Racer, bool) {
	present := slices.DeleteFunc(slices.Clone(r.Standings), func(s Standing) bool { return s.Absent })
	if len(present) < 2 {
		return Racer{}, false
	}
	present = slices.DeleteFunc(present, func(s Standing) bool { return s.Removed })
	if len(present) == 0 || len(present) > 1 && present[1].Place == 1 {
		return Racer{}, false
	}
	return present[0].Racer, true
}

// Standing returns a racer's outcome, if they were in the race.
func (r Result) Standing(playerID string) (Standing, bool) {
	if i := slices.IndexFunc(r.Standings, func(s Standing) bool { return s.ID == playerID }); i >= 0 {
		return r.Standings[i], true
	}
	return Standing{}, false
}
