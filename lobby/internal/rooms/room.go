// Package rooms holds the rules of a room: who sits and who watches, who owns it
// and who is host, when the next race starts and how the series stands.
//
// It is pure, except for [NewCode]. A method that needs the time takes it as an argument,
// and one that returns an error has changed nothing. Call [Room.Normalize] before and
// after each change, to apply what follows from it and from the passing of time.
package rooms

import (
	"maps"
	"slices"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/match"
)

// Phase is where a room is in its cycle.
type Phase string

// A room is in its Lobby until its first race, and in Results between races.
const (
	Lobby     Phase = "lobby"
	Countdown Phase = "countdown"
	Racing    Phase = "racing"
	Results   Phase = "results"
)

// Room is a group of people and bots who race together.
type Room struct {
	Code     string       `json:"code"`
	Format   match.Format `json:"format"`
	Settings Settings     `json:"settings"`
	HostID   string       `json:"hostId"`
	// OwnerID is who is host whenever they are there. It is stored under the name of the
	// field that gave release d8655db the same rule until a room's first race.
	OwnerID   string `json:"founderId,omitzero"`
	OwnerName string `json:"ownerName,omitzero"`
	// Ownerless marks a room that is to have no owner, as one that quick match opened.
	Ownerless bool `json:"ownerless,omitzero"`
	// WarmUp marks a race against bots for someone who is waiting in another room.
	WarmUp bool `json:"warmUp,omitzero"`
	// StartDelays are the later starts that the host has given, by racer.
	StartDelays map[string]time.Duration `json:"startDelays,omitzero"`
	// Cup is zero except in a live cup's room and in an attempt at an any-time cup.
	Cup Cup `json:"cup,omitzero"`

	Members   []Member            `json:"members"` // in order of arrival
	Kicked    []string            `json:"kicked,omitzero"`
	Audience  map[string]Audience `json:"audience,omitzero"` // by node
	Series    Series              `json:"series,omitzero"`
	Race      *Race               `json:"race,omitzero"` // the current or latest
	CreatedAt time.Time           `json:"createdAt"`
	// VisitedAt changes hourly while anyone is online, so that a room in use is
	// rewritten before it can expire.
	VisitedAt time.Time `json:"visitedAt"`

	startNow bool // the host has asked; Begin follows within the same change
}

// Race is a room's view of a race.
type Race struct {
	Spec   match.Spec `json:"spec"`
	EndsAt time.Time  `json:"endsAt"`
	Over   bool       `json:"over,omitzero"`
	// CalledOff marks a race that is to end at once, and not count for anyone who is still racing.
	CalledOff bool `json:"calledOff,omitzero"`
	// LeftEarly is the racers who left the room, or were given up on, without having seen the cards.
	LeftEarly []string `json:"leftEarly,omitzero"`
	// Revision is that of its result, so that those who are looking at it hear when a moderator changes it.
	Revision int `json:"revision,omitzero"`
}

// New returns a room with its owner seated as host, yet to connect.
func New(code string, settings Settings, ownerID, ownerName string, now time.Time) (*Room, error) {
	if err := settings.check(); err != nil {
		return nil, err
	}
	return &Room{
		Code:      code,
		Format:    match.Format{Mode: match.ModeRace},
		Settings:  settings,
		HostID:    ownerID,
		OwnerID:   ownerID,
		OwnerName: ownerName,
		Members:   []Member{{ID: ownerID, Name: ownerName, Seated: true, WantsSeat: true, OfflineSince: now}},
		CreatedAt: now,
		VisitedAt: now,
	}, nil
}

// Clone returns a copy that changes to r leave alone.
func (r *Room) Clone() *Room {
	c := *r
	c.Members = slices.Clone(r.Members)
	c.Kicked = slices.Clone(r.Kicked)
	c.Audience = maps.Clone(r.Audience)
	c.StartDelays = maps.Clone(r.StartDelays)
	c.Series = r.Series.clone()
	if r.Race != nil {
		race := *r.Race
		race.LeftEarly = slices.Clone(race.LeftEarly)
		c.Race = &race
	}
	return &c
}

// Phase returns the room's phase at now.
func (r *Room) Phase(now time.Time) Phase {
	switch {
	case r.Race == nil:
		return Lobby
	case r.Race.Over:
		return Results
	case now.Before(r.Race.Spec.StartsAt):
		return Countdown
	default:
		return Racing
	}
}

// Normalize unlocks an empty room, drops those who have been away too long, fills free
// seats and makes sure that the room has an owner and that its host is someone who is there.
func (r *Room) Normalize(now time.Time) {
	r.ensureOwner() // before the stored host can be dropped
	r.unlockIfEmpty()
	r.dropAbsent(now)
	r.callOffUnwanted(now)
	if r.Traits().Planned {
		r.followPlan()
	}
	if !r.midRace() {
		r.fillSeats(now)
		r.readyQueued(now)
		r.draftLoneRacer(now)
		r.dismissFillers(now)
	}
	r.ensureHost(now)
	r.ensureOwner()
	if now.Sub(r.VisitedAt) > time.Hour && slices.ContainsFunc(r.Members, Member.Online) {
		r.VisitedAt = now
	}
}

// Unfinished reports whether the room has a race that can still be played.
func (r *Room) Unfinished(now time.Time) bool { return r.midRace() && now.Before(r.Race.EndsAt) }

func (r *Room) midRace() bool { return r.Race != nil && !r.Race.Over }

func (r *Room) inRace(playerID string) bool { return r.midRace() && r.Race.Spec.Has(playerID) }

func (r *Room) checkBetweenRaces() error {
	if r.midRace() {
		return refusal.New(refusal.WrongPhase, "That has to wait until this race is over.")
	}
	return nil
}
