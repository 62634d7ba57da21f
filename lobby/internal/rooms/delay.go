package rooms

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/match"
)

// maxStartDelay leaves the latest starter the shortest finish window to play in.
func (s Settings) maxStartDelay() time.Duration { return s.TimeLimit - minFinishWindow }

// DelayStart gives a member a later start from the next race on, or with zero takes it
// away. It lasts through leaving and coming back.
func (r *Room) DelayStart(hostID, playerID string, delay time.Duration) error {
	if err := cmp.Or(r.CheckHost(hostID), r.checkUnplanned()); err != nil {
		return err
	}
	m, err := r.member(playerID)
	switch {
	case err != nil:
		return err
	case delay == 0:
		delete(r.StartDelays, playerID)
		return nil
	case r.Traits().Solo:
		return refusal.New(refusal.BadRequest, "A room for one has no later starts.")
	case r.Settings.Rated:
		return refusal.New(refusal.BadRequest, "Everyone starts together in a rated room. Make it unrated first.")
	case delay < 0 || delay > r.Settings.maxStartDelay():
		return refusal.New(refusal.BadRequest, "With this time limit a later start is 0 to %.0f seconds, not %.0f.",
			r.Settings.maxStartDelay().Seconds(), delay.Seconds())
	}
	if delay > r.StartDelays[playerID] {
		m.ReadyAt = time.Time{} // they did not agree to this race
	}
	if r.StartDelays == nil {
		r.StartDelays = map[string]time.Duration{}
	}
	r.StartDelays[playerID] = delay
	if len(r.StartDelays) > maxMembers {
		maps.DeleteFunc(r.StartDelays, func(id string, _ time.Duration) bool { return r.Member(id) == nil })
	}
	return nil
}

// fitStartDelays brings the later starts within what the settings allow.
func (r *Room) fitStartDelays() {
	if r.Settings.Rated {
		r.StartDelays = nil
	}
	for id, delay := range r.StartDelays {
		r.StartDelays[id] = min(delay, r.Settings.maxStartDelay())
	}
}

// stagger gives racers their later starts, counted from the earliest of them, so that
// nobody waits for a rival who is sitting out.
func (r *Room) stagger(racers []match.Racer) {
	earliest := r.Settings.TimeLimit
	for _, racer := range racers {
		earliest = min(earliest, r.StartDelays[racer.ID])
	}
	for i, racer := range racers {
		racers[i].StartDelay = r.StartDelays[racer.ID] - earliest
	}
}

// NextDeal returns the next time after now at which any racer gets their cards.
func (r *Room) NextDeal(now time.Time) (time.Time, bool) {
	if !r.midRace() {
		return time.Time{}, false
	}
	var starts []time.Time
	for _, racer := range r.Race.Spec.Racers {
		if start := r.Race.Spec.StartsAt.Add(racer.StartDelay); start.After(now) {
			starts = append(starts, start)
		}
	}
	if len(starts) == 0 {
		return time.Time{}, false
	}
	return slices.MinFunc(starts, time.Time.Compare), true
}

// AwaitsLateStarter reports whether a racer with a later start has yet to get their cards.
// Until then nobody is shown another's board or the deal's code: any watcher could be that racer.
func (r *Room) AwaitsLateStarter(now time.Time) bool {
	return r.midRace() && slices.ContainsFunc(r.Race.Spec.Racers, func(racer match.Racer) bool {
		return racer.StartDelay > 0 && now.Before(r.Race.Spec.StartsAt.Add(racer.StartDelay))
	})
}
