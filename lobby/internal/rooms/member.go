package rooms

import (
	"slices"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

// maxMembers bounds a room's record. Later arrivals join the audience.
const maxMembers = 2 * maxSeats

// The reasons for which a room turns a connection away.
var (
	ErrMoved  = refusal.New(refusal.Moved, "Play has moved to another tab or device.")
	ErrKicked = refusal.New(refusal.Kicked, "The host has removed you from this room.")
)

// Member is a person or a bot in a room.
type Member struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Bot  string `json:"bot,omitzero"` // a bot's level; empty for a person
	// Filler marks a bot that the room added to keep a lone racer company.
	Filler bool `json:"filler,omitzero"`
	// Matched marks someone who came by quick match, or by taking a seat from the list.
	Matched bool `json:"matched,omitzero"`
	Seated  bool `json:"seated,omitzero"`
	// Declined marks someone who gave up their seat, so a reload does not seat them.
	Declined  bool      `json:"declined,omitzero"`
	WantsSeat bool      `json:"wantsSeat,omitzero"`
	ReadyAt   time.Time `json:"readyAt,omitzero"` // zero when not ready
	// Queued marks someone who becomes ready once the race is over and they have a seat.
	Queued bool `json:"queued,omitzero"`
	// Drafted marks someone whom the room made ready, and who has not said so themselves. It lasts
	// until the next race ends, even if they cancel, so that they are drafted only once.
	Drafted bool `json:"drafted,omitzero"`
	// Alone marks someone who became ready with nobody else on the site.
	Alone bool `json:"alone,omitzero"`
	// LearningUntil is how long the next start waits for them to go through the guide.
	LearningUntil time.Time `json:"learningUntil,omitzero"`
	// Idle marks someone who let the last race run out, and is not waited for.
	Idle         bool       `json:"idle,omitzero"`
	Connection   Connection `json:"link,omitzero"`         // the latest, which may have ended
	OnlineSince  time.Time  `json:"onlineSince,omitzero"`  // when their node last reported them online
	OfflineSince time.Time  `json:"offlineSince,omitzero"` // zero when online
	// AwaySince is when the last connection that could be dealt cards ended. It is zero if the latest can be.
	AwaySince time.Time `json:"awaySince,omitzero"`
}

// Ready reports whether the member wants the next race to start. Bots always do.
func (m Member) Ready() bool { return m.Bot != "" || !m.ReadyAt.IsZero() }

// Online reports whether the member is a person with a live connection.
func (m Member) Online() bool { return m.Bot == "" && m.OfflineSince.IsZero() }

// Member returns the member with that id, or nil.
func (r *Room) Member(id string) *Member {
	if i := slices.IndexFunc(r.Members, func(m Member) bool { return m.ID == id }); i >= 0 {
		return &r.Members[i]
	}
	return nil
}

func (r *Room) member(id string) (*Member, error) {
	if m := r.Member(id); m != nil {
		return m, nil
	}
	return nil, refusal.New(refusal.NotMember, "That player is not in this room.")
}

func (r *Room) count(is func(Member) bool) int {
	n := 0
	for _, m := range r.Members {
		if is(m) {
			n++
		}
	}
	return n
}

func (r *Room) remove(is func(Member) bool) { r.Members = slices.DeleteFunc(r.Members, is) }

// Arrival is a player's new connection to a room.
type Arrival struct {
	ID, Name   string
	Connection Connection
	Watch      bool // they ask for no seat
	Resume     bool // the client reconnected by itself
	Away       bool // the player is on another page, and is sent no cards
}

// Join makes a connection the player's only one to the room, and reports whether
// it did. If not, the connection belongs to the audience.
func (r *Room) Join(a Arrival) (member bool, err error) {
	if err := r.checkNotKicked(a.ID); err != nil {
		return false, err
	}
	m := r.Member(a.ID)
	if m == nil && a.ID != r.OwnerID {
		r.unlockIfDeserted(a.Connection.Since)
	}
	connected := m != nil && m.Connection.ID != ""
	sameTab := connected && a.Connection.Tab != "" && a.Connection.Tab == m.Connection.Tab
	switch {
	case sameTab:
	case a.Watch && (r.inRace(a.ID) || connected && m.WantsSeat):
		return false, nil
	case a.Resume && connected && a.Connection.Tab != m.Connection.Tab:
		return false, ErrMoved
	case m == nil && !r.inRace(a.ID) && a.ID != r.OwnerID && (r.Settings.Locked || r.fullFor(a)):
		return false, nil
	case m == nil:
		r.Members = append(r.Members, Member{ID: a.ID, WantsSeat: !a.Watch, Seated: r.inRace(a.ID)})
		m = &r.Members[len(r.Members)-1]
	default:
		m.wantSeat(!a.Watch && !m.Declined)
	}
	m.noteAway(a)
	m.Name, m.Connection = a.Name, a.Connection
	m.OnlineSince, m.OfflineSince = a.Connection.Since, time.Time{}
	if a.ID == r.OwnerID {
		r.OwnerName, m.Idle = a.Name, false // an idle owner would not be host
	}
	r.noteReturn(a.ID, a.Connection.Since)
	return true, nil
}

// fullFor reports whether the room can take no more members like a. A cup's watchers cannot keep its entrants out.
func (r *Room) fullFor(a Arrival) bool {
	if r.Traits().Planned && !a.Watch {
		return len(r.Members) >= maxMembers+maxSeats
	}
	return len(r.Members) >= maxMembers
}

func (r *Room) checkNotKicked(playerID string) error {
	if slices.Contains(r.Kicked, playerID) {
		return ErrKicked
	}
	return nil
}

// Leave removes a member. An owner still owns the room, and a room for one keeps its player.
func (r *Room) Leave(playerID string, now time.Time) {
	if r.Traits().Solo {
		return
	}
	r.noteDeparture(playerID, now)
	r.remove(func(m Member) bool { return m.ID == playerID })
}

// SetReady records whether a member wants the next race to start. Either answer
// shows that they are not idle, and are done with the guide. A cup's rounds do not ask.
func (r *Room) SetReady(playerID string, ready bool, now time.Time) error {
	m, err := r.member(playerID)
	if err != nil || r.Traits().Planned {
		return err
	}
	if !ready {
		m.Idle = false
		m.clearReady()
		return nil
	}
	if r.canQueue(m) {
		m.Idle, m.Queued, m.LearningUntil = false, true, time.Time{}
		return nil
	}
	if err := r.checkCanStart(); err != nil {
		return err
	}
	if !m.Seated {
		return refusal.New(refusal.RoomFull, "You need a seat to be ready.")
	}
	m.LearningUntil = time.Time{}
	m.setReady(now)
	return nil
}

func (m *Member) setReady(now time.Time) {
	m.Idle, m.Drafted = false, false
	if m.ReadyAt.IsZero() {
		m.ReadyAt = now
	}
}

func (m *Member) clearReady() {
	m.ReadyAt, m.Queued, m.Alone, m.LearningUntil = time.Time{}, false, false, time.Time{}
}

func (r *Room) clearReadiness() {
	for i := range r.Members {
		r.Members[i].clearReady()
	}
}
