package rooms

import (
	"slices"
	"time"

	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/match"
)

// emptyWait is how long a round that is due waits for anyone at all before it is passed.
// It is time enough to reconnect, so that a short outage costs a cup no round.
const emptyWait = 30 * time.Second

// CupPlan is what a live cup wants of its room next. The cup works it out afresh after each change.
type CupPlan struct {
	ID string `json:"id"`
	// Version is that of the cup's record. An older plan never replaces a newer one.
	Version int64  `json:"version"`
	Title   string `json:"title"`
	Rounds  int    `json:"rounds"`
	// Round is the first that has been neither counted nor passed, or zero once the cup is over.
	Round      int               `json:"round,omitzero"`
	Game       string            `json:"game,omitzero"`
	Difficulty solver.Difficulty `json:"difficulty,omitzero"`
	// StartsAt is when that round's countdown begins. Zero leaves it to the host.
	StartsAt time.Time `json:"startsAt,omitzero"`
	// Out and Disqualified may only watch.
	Out          []string `json:"out,omitzero"`
	Disqualified []string `json:"disqualified,omitzero"`
	Cancelled    bool     `json:"cancelled,omitzero"`
	// Ownerless is set once the organiser has deleted themselves. They may never have been in the room.
	Ownerless bool `json:"ownerless,omitzero"`
}

// Cup is a room's part in a cup. Its slices are replaced and never changed, so clones share them.
type Cup struct {
	Plan CupPlan `json:"plan"`
	// Begun is the latest round that the room has begun or passed. It only rises, and does so
	// in the write that makes the race, so each round starts once.
	Begun   int       `json:"begun,omitzero"`
	BegunAt time.Time `json:"begunAt,omitzero"`
	// EmptySince is when the next round was found due with nobody there to race it.
	EmptySince time.Time `json:"emptySince,omitzero"`
	// HeldUntil gives others time to follow the first who came to such a round.
	HeldUntil time.Time `json:"heldUntil,omitzero"`
	// Earlier is the races whose progress is shown beside an attempt.
	Earlier []string `json:"earlier,omitzero"`
}

// Barred is why someone may only watch a cup.
type Barred string

// The reasons.
const (
	KnockedOut   Barred = "knocked_out"
	Disqualified Barred = "disqualified"
)

// Barred returns why the player may only watch, or "".
func (c Cup) Barred(playerID string) Barred {
	switch {
	case slices.Contains(c.Plan.Disqualified, playerID):
		return Disqualified
	case slices.Contains(c.Plan.Out, playerID):
		return KnockedOut
	default:
		return ""
	}
}

// NextRound returns the round that is waiting to begin, or zero. There is none from the
// start of one round until the cup has counted it.
func (c Cup) NextRound() int {
	if c.Plan.Round > c.Begun {
		return c.Plan.Round
	}
	return 0
}

// Over reports whether there is a cup, and it has finished or been cancelled.
func (c Cup) Over() bool { return c.Plan.ID != "" && c.Plan.Round == 0 }

// FormatVersion keeps a cup's room from release d8655db, which would rewrite it as an ordinary one.
func (r *Room) FormatVersion() int {
	if r.Format.Cup.ID != "" {
		return 2
	}
	return 1
}

// MakeLiveCup turns a new room into a live cup's. Its owner, the organiser, takes a seat as anyone else does.
func (r *Room) MakeLiveCup(plan CupPlan) {
	r.Format.Cup.ID, r.Members = plan.ID, nil
	r.SetPlan(plan)
}

// CupSettings returns s without what a cup's room cannot have. The cup decides who may enter,
// is listed in the room's place and keeps the score.
func CupSettings(s Settings) Settings {
	s.Public, s.Locked, s.FirstTo, s.Deal = false, false, 0, Deal{}
	return s
}

// ConfigureCup replaces the settings of a live cup's room. A race under way keeps its own.
func (r *Room) ConfigureCup(s Settings) error {
	s.Game, s.Difficulty, s.Title = r.Settings.Game, r.Settings.Difficulty, r.Settings.Title
	if err := s.check(); err != nil {
		return err
	}
	if seated := r.seatsTaken(); s.Seats < seated {
		return refusal.New(refusal.BadRequest, "%d people are seated, so the room needs at least that many seats.", seated)
	}
	r.Settings = CupSettings(s)
	return nil
}

// SetPlan gives a live cup's room its plan, unless it has a newer one.
func (r *Room) SetPlan(plan CupPlan) {
	old := r.Cup.Plan
	if plan.Version < old.Version {
		return
	}
	if plan.Round != old.Round || !plan.StartsAt.Equal(old.StartsAt) {
		r.Cup.EmptySince, r.Cup.HeldUntil = time.Time{}, time.Time{}
	}
	r.Cup.Plan = plan
	r.followPlan()
}

// followPlan takes the next round's terms from the plan, and their seats from those whom it bars.
func (r *Room) followPlan() {
	plan := r.Cup.Plan
	r.Settings.Title = plan.Title
	if plan.Ownerless {
		r.OwnerID, r.OwnerName = "", ""
	}
	if r.midRace() {
		r.Race.CalledOff = r.Race.CalledOff || plan.Cancelled
	} else if r.Cup.NextRound() != 0 {
		r.Settings.Game, r.Settings.Difficulty = plan.Game, plan.Difficulty
	}
	for i, m := range r.Members {
		if r.Cup.Barred(m.ID) != "" && !r.inRace(m.ID) {
			r.Members[i].wantSeat(false)
		}
	}
}

// roundStart is NextStart for a live cup. It does not depend on who is there.
func (r *Room) roundStart() (time.Time, bool) {
	if r.midRace() || r.Cup.NextRound() == 0 || r.Cup.Plan.StartsAt.IsZero() {
		return time.Time{}, false
	}
	if !r.Cup.EmptySince.IsZero() {
		return r.Cup.EmptySince.Add(emptyWait), true
	}
	return later(r.Cup.Plan.StartsAt, r.Cup.HeldUntil), true
}

func racesRound(m Member) bool { return m.Seated && m.Online() }

// callRound is CallRacers for a live cup. It makes ready everyone who is seated and connected.
// With nobody there it waits once, and then passes the round.
func (r *Room) callRound(now time.Time) bool {
	c, anyone := &r.Cup, slices.ContainsFunc(r.Members, racesRound)
	if anyone && !c.EmptySince.IsZero() {
		c.EmptySince, c.HeldUntil = time.Time{}, now.Add(startNotice)
	}
	if at, ok := r.NextStart(now); !ok || at.After(now) {
		return false
	}
	if !anyone && c.EmptySince.IsZero() && c.HeldUntil.IsZero() {
		c.EmptySince = now
		return false
	}
	c.Begun, c.BegunAt, c.EmptySince, c.HeldUntil = c.Plan.Round, now, time.Time{}, time.Time{}
	r.Format.Cup.Round = c.Begun
	for i, m := range r.Members {
		if racesRound(m) {
			r.Members[i].setReady(now)
		}
	}
	return anyone
}

// startRound is Start for a live cup.
func (r *Room) startRound() error {
	switch {
	case r.Cup.Over():
		return refusal.New(refusal.WrongPhase, "This cup is over.")
	case r.Cup.NextRound() == 0:
		return refusal.New(refusal.WrongPhase, "The last round is still being counted. Try again in a moment.")
	case !slices.ContainsFunc(r.Members, racesRound):
		return refusal.New(refusal.WrongPhase, "Nobody is seated to race.")
	}
	r.startNow = true
	return nil
}

// allowsStandIn reports whether anyone but the owner can be host. In a cup that is only so that
// rounds which wait for the host can go on without the organiser.
func (r *Room) allowsStandIn() bool {
	return !r.Traits().Planned || r.Settings.HostStarts && r.Cup.Begun > 0
}

// checkUnplanned refuses a change that is the cup's to make, or would make its rounds unequal.
func (r *Room) checkUnplanned() error {
	if r.Traits().Planned {
		return refusal.New(refusal.Forbidden, "That cannot be done in a cup's room. The organiser edits the cup on its page.")
	}
	return nil
}

// checkNotBarred reports why a player may not have a seat.
func (r *Room) checkNotBarred(playerID string) error {
	switch r.Cup.Barred(playerID) {
	case KnockedOut:
		return refusal.New(refusal.Forbidden, "You have been knocked out of this cup, and can watch the rest.")
	case Disqualified:
		return refusal.New(refusal.Forbidden, "The organiser has disqualified you from this cup.")
	default:
		return nil
	}
}

// NeedsEntry reports whether the player must be entered in the room's cup before they take a seat.
func (r *Room) NeedsEntry(playerID string) bool {
	m := r.Member(playerID)
	turnedAway := r.checkNotKicked(playerID) != nil || r.Cup.Barred(playerID) != ""
	return r.Traits().Planned && !turnedAway && (m == nil || !m.WantsSeat)
}

// DeclinedSeat reports whether the player gave up their seat, so that coming back does not give them one.
func (r *Room) DeclinedSeat(playerID string) bool {
	m := r.Member(playerID)
	return m != nil && m.Declined
}

// GiveUpCupSeat is for a player who is withdrawing from the cup, and may never have come to its room.
func (r *Room) GiveUpCupSeat(playerID string) error {
	switch {
	case r.inRace(playerID):
		return refusal.New(refusal.WrongPhase, "You are in the round under way, so your row stays in the table.")
	case r.Member(playerID) == nil:
		return nil
	default:
		return r.WantSeat(playerID, false)
	}
}

// RoundRace returns the race of the latest round, or nil if that round was passed or none has begun.
func (r *Room) RoundRace() *Race {
	if r.Race == nil || r.Race.Spec.Cup != (match.CupRound{ID: r.Cup.Plan.ID, Round: r.Cup.Begun}) {
		return nil
	}
	return r.Race
}

// EndBy brings forward the end of a race that has just begun, and is not yet stored.
func (r *Room) EndBy(at time.Time) {
	if at.Before(r.Race.EndsAt) {
		r.Race.EndsAt, r.Race.Spec.EndsAt = at, at
	}
}
