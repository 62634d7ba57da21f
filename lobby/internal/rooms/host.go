package rooms

import (
	"cmp"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/match"
)

// maxKicked bounds a room's record. The longest-standing kick is forgotten first.
const maxKicked = 200

// CheckHost refuses anyone but the host, or an owner who has a stand-in only for being idle.
func (r *Room) CheckHost(playerID string) error {
	if playerID != r.HostID && (playerID != r.OwnerID || r.Member(playerID) == nil) {
		return refusal.New(refusal.NotHost, "Only the host can do that.")
	}
	return nil
}

// ensureHost gives the role to the owner if they are there. It passes it on from a host
// who has gone, or who is idle while someone has been ready for a while.
func (r *Room) ensureHost(now time.Time) {
	if !r.allowsStandIn() {
		r.HostID = r.OwnerID
		return
	}
	if owner := r.Member(r.OwnerID); owner != nil && owner.Online() && !owner.Idle {
		r.HostID = owner.ID
	}
	host := r.Member(r.HostID)
	if host != nil && host.present(now) {
		if !host.Idle {
			return
		}
		if ready := r.readyPeople(now); len(ready) > 0 && now.Sub(ready[0].ReadyAt) >= startNotice {
			r.HostID = ready[0].ID
		}
		return
	}
	if host == nil {
		r.HostID = ""
	}
	best := -1
	for _, m := range r.Members {
		if fit := m.hostPriority(); m.Online() && fit > best {
			r.HostID, best = m.ID, fit
		}
	}
}

func (m Member) hostPriority() int {
	switch {
	case m.Idle:
		return 0
	case !m.Seated:
		return 1
	default:
		return 2
	}
}

// HandOver makes another person the host. From the owner, it makes them the owner too.
func (r *Room) HandOver(hostID, playerID string) error {
	if err := cmp.Or(r.CheckHost(hostID), r.checkUnplanned()); err != nil {
		return err
	}
	m, err := r.member(playerID)
	if err != nil {
		return err
	}
	if !m.Online() {
		return refusal.New(refusal.BadRequest, "The host has to be a person who is online.")
	}
	r.HostID = playerID
	if hostID == r.OwnerID {
		r.OwnerID, r.OwnerName = m.ID, m.Name
	}
	return nil
}

// Kick removes a bot, or removes a person and keeps them out.
func (r *Room) Kick(hostID, playerID string, now time.Time) error {
	if err := r.CheckHost(hostID); err != nil {
		return err
	}
	m, err := r.member(playerID)
	switch {
	case r.Traits().Planned && hostID != r.OwnerID:
		return refusal.New(refusal.NotHost, "Only the cup's organiser can remove someone.")
	case playerID == hostID:
		return refusal.New(refusal.BadRequest, "You cannot remove yourself; leave the room instead.")
	case r.Owned() && playerID == r.OwnerID:
		return refusal.New(refusal.Forbidden, "The room's owner cannot be removed.")
	case err != nil:
		return err
	case r.inRace(playerID) && r.Race.Spec.Rated:
		return refusal.New(refusal.WrongPhase, "A racer cannot be removed during a rated race.")
	case m.Bot == "":
		r.Kicked = append(r.Kicked, playerID)
		r.Kicked = r.Kicked[max(len(r.Kicked)-maxKicked, 0):]
	}
	r.Leave(playerID, now)
	return nil
}

// AddBot seats a bot.
func (r *Room) AddBot(hostID string, bot match.Racer) error {
	if err := cmp.Or(r.CheckHost(hostID), r.checkUnplanned()); err != nil {
		return err
	}
	if err := r.checkBetweenRaces(); err != nil {
		return err
	}
	if r.Traits().Solo || r.seatsTaken() >= r.Settings.Seats {
		return errNoSeat
	}
	r.Members = append(r.Members, Member{ID: bot.ID, Name: bot.Name, Bot: bot.Bot, Seated: true})
	return nil
}

// Start has the next race begin at once. A private room races everyone seated
// who is there; a public one, the host and those who are ready.
func (r *Room) Start(hostID string, now time.Time) error {
	if err := r.CheckHost(hostID); err != nil {
		return err
	}
	if err := r.checkCanStart(); err != nil {
		return err
	}
	if r.Traits().Planned {
		return r.startRound()
	}
	races := func(m Member) bool {
		return m.Seated && m.present(now) && (m.Ready() || m.ID == hostID || !r.Settings.Public && !m.Idle)
	}
	if r.count(races)+r.bots() == 0 {
		return refusal.New(refusal.WrongPhase, "Nobody is seated and ready to race.")
	}
	for i, m := range r.Members {
		if races(m) && (m.ID == hostID || !m.Ready()) {
			r.Members[i].setReady(now)
		}
	}
	r.startNow = true
	return nil
}
