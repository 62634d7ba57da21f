package rooms

import (
	"slices"
	"time"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/player/usertext"
	"github.com/impatience-race/impatience/match"
)

// Names returns the members' names.
func (r *Room) Names() []string {
	names := make([]string, len(r.Members))
	for i, m := range r.Members {
		names[i] = m.Name
	}
	return names
}

// People yields the id of each person whom the room shows by name, some of them more than once.
func (r *Room) People(yield func(playerID string) bool) {
	if r.OwnerID != "" && !yield(r.OwnerID) {
		return
	}
	for _, m := range r.Members {
		if m.Bot == "" && !yield(m.ID) {
			return
		}
	}
	for _, s := range r.Series.Scores {
		if !s.Bot && !yield(s.ID) {
			return
		}
	}
	if r.Race == nil {
		return
	}
	if ghost := r.Race.Spec.Ghost; ghost.ID != "" && ghost.Bot == "" && !yield(ghost.ID) {
		return
	}
	for _, racer := range r.Race.Spec.Racers {
		if racer.Bot == "" && !yield(racer.ID) {
			return
		}
	}
}

// Shows reports whether the player is one of the room's People.
func (r *Room) Shows(playerID string) bool {
	for id := range r.People {
		if id == playerID {
			return true
		}
	}
	return false
}

// FollowAccount gives a person their present name. If they are banned or deleted it also
// expels them, and the title of a room that they own goes with them. A name that a
// moderator has replaced leaves that title.
func (r *Room) FollowAccount(playerID string, account player.Status, now time.Time) {
	switch {
	case playerID != r.OwnerID:
	case account.Removed:
		r.Settings.Title = ""
	default:
		r.Settings.Title = usertext.Without(r.Settings.Title, account.ForbiddenName)
	}
	if account.Removed {
		r.Expel(playerID, now)
	}
	r.Rename(playerID, account.Name)
}

// Rename changes a person's name wherever the room shows it.
func (r *Room) Rename(playerID, name string) {
	if playerID == r.OwnerID {
		r.OwnerName = name
	}
	if m := r.Member(playerID); m != nil {
		m.Name = name
	}
	r.Series.rename(playerID, name)
	if r.Race == nil {
		return
	}
	spec := &r.Race.Spec
	if spec.Ghost.ID == playerID {
		spec.Ghost.Name = name
	}
	if i := slices.IndexFunc(spec.Racers, func(r match.Racer) bool { return r.ID == playerID && r.Name != name }); i >= 0 {
		spec.Racers = slices.Clone(spec.Racers) // clones of the room share it
		spec.Racers[i].Name = name
	}
}
