package rooms

import (
	"cmp"
	"slices"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/match"
)

// startNotice is how long those who are not ready get before a race starts without them.
const startNotice = 10 * time.Second

// readyPeople returns those who would race if it started now, first ready first.
func (r *Room) readyPeople(now time.Time) []Member {
	var ready []Member
	for _, m := range r.Members {
		if m.Seated && m.present(now) && m.Ready() {
			ready = append(ready, m)
		}
	}
	slices.SortStableFunc(ready, func(a, b Member) int { return a.ReadyAt.Compare(b.ReadyAt) })
	return ready
}

func (r *Room) bots() int { return r.count(func(m Member) bool { return m.Bot != "" }) }

// NextStart returns when the countdown is to begin if nothing changes first, or
// false if the room is still waiting for someone.
func (r *Room) NextStart(now time.Time) (time.Time, bool) {
	if r.startNow {
		return now, true
	}
	if r.Traits().Planned {
		return r.roundStart()
	}
	if r.midRace() || r.Settings.HostStarts {
		return time.Time{}, false
	}
	ready := r.readyPeople(now)
	if !slices.ContainsFunc(ready, Member.Online) {
		return time.Time{}, false
	}
	at, ok := r.startFor(ready, now)
	return later(at, heldUntil(ready)), ok
}

// CallRacers reports whether a race is to begin now. If so, Begin must follow within the same change.
func (r *Room) CallRacers(now time.Time) bool {
	if r.Traits().Planned {
		return r.callRound(now)
	}
	at, ok := r.NextStart(now)
	return ok && !at.After(now)
}

// startFor is NextStart if all of those who are ready were there to race.
func (r *Room) startFor(ready []Member, now time.Time) (time.Time, bool) {
	unready := func(m Member) bool { return m.Seated && m.present(now) && !m.Ready() }
	allReady := !slices.ContainsFunc(r.Members, unready)
	racers := len(ready) + r.bots()
	if allReady && racers >= r.Settings.Seats {
		return now, true
	}

	if r.Settings.Public {
		switch first := ready[0]; {
		case len(ready) >= 2 && allReady && r.racedAlone():
			return now, true // they have waited for each other already
		case len(ready) >= 2:
			return ready[1].ReadyAt.Add(startNotice), true
		case allReady && r.hasFillers():
			return now, true // a rematch against the same bots
		case first.ID == r.HostID && !first.Matched:
			return time.Time{}, false // they made the room to wait for people, and can start it
		default:
			return first.ReadyAt.Add(r.waitForRival(first, now)), true
		}
	}

	switch {
	case racers < 2 || slices.ContainsFunc(r.Members, func(m Member) bool { return unready(m) && !m.Idle }):
		return time.Time{}, false
	case allReady:
		return now, true
	default:
		return ready[len(ready)-1].ReadyAt.Add(startNotice), true
	}
}

// NeedsFillers reports whether the race about to begin would have one racer, in a
// public room, who did not ask to race alone.
func (r *Room) NeedsFillers(now time.Time) bool {
	ready := r.readyPeople(now)
	return r.Settings.Public && len(ready) == 1 && r.bots() == 0 && (!r.startNow || ready[0].Matched)
}

// AddFillers seats as many of bots as fit beside a lone racer, until people come.
func (r *Room) AddFillers(bots []match.Racer) {
	for _, bot := range bots[:min(len(bots), r.Settings.Seats-1)] {
		r.Members = append(r.Members, Member{ID: bot.ID, Name: bot.Name, Bot: bot.Bot, Filler: true, Seated: true})
	}
}

// dismissFillers sends the room's own bots away once two people are ready.
func (r *Room) dismissFillers(now time.Time) {
	if len(r.readyPeople(now)) >= 2 {
		r.remove(func(m Member) bool { return m.Filler })
	}
}

// Begin starts the countdown to a race of deal between the bots and those who
// are ready. Anyone else who was seated goes to the back of the queue for a
// seat, so that an idler cannot hold one against a newcomer.
func (r *Room) Begin(raceID string, game *engine.Game, deal Deal, now, startsAt time.Time) {
	spec := match.Spec{
		Format:       r.Format,
		ID:           raceID,
		Room:         r.Code,
		Rules:        game.Rules(),
		DealCode:     deal.Code,
		Difficulty:   deal.Difficulty,
		Lost:         deal.Lost,
		NamedDeal:    r.Settings.Deal.Code != "",
		StartsAt:     startsAt,
		EndsAt:       startsAt.Add(cmp.Or(r.Traits().KeptFor, r.Settings.TimeLimit)),
		FinishWindow: r.Settings.FinishWindow,
	}
	spec.Rated = r.Settings.Rated && !spec.NamedDeal && len(r.readyPeople(now)) >= 2

	var members, benched []Member
	for _, m := range r.Members {
		switch {
		case !m.Seated:
			members = append(members, m)
		case m.Bot != "" || m.Ready() && m.present(now):
			members = append(members, m)
			spec.Racers = append(spec.Racers, match.Racer{ID: m.ID, Name: m.Name, Bot: m.Bot})
		default:
			m.unseat()
			benched = append(benched, m)
		}
	}
	r.stagger(spec.Racers)
	r.Members = slices.Concat(members, benched)
	r.clearReadiness()
	if r.Series.WinnerID != "" {
		r.Series = Series{}
	}
	r.Race = &Race{Spec: spec, EndsAt: spec.EndsAt}
	r.startNow = false
}
