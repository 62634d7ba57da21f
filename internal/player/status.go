package player

import (
	"context"
	"time"

	"github.com/impatience-race/impatience/internal/player/usertext"
	"github.com/impatience-race/impatience/internal/store/keys"
)

// Status is what a room keeps up to date about a player.
type Status struct {
	Name    string // as the public sees it
	Removed bool   // banned or deleted
	// Moderated says that a moderator has hidden or replaced the name that they chose.
	Moderated bool
	// ForbiddenName is [Account.ForbiddenName].
	ForbiddenName string

	nameForcedAt time.Time
}

// Withdraws reports whether what the player said at that time is to be taken off the site.
func (s Status) Withdraws(saidAt time.Time) bool { return s.Removed || !saidAt.After(s.nameForcedAt) }

// Public returns the player as the public sees them.
func (a Account) Public() Player { return Player{ID: a.ID, Name: publicName(a.Name, a.NameHidden)} }

func publicName(name string, hidden bool) string {
	if hidden {
		return usertext.BannedName
	}
	return name
}

// Statuses returns the status of each of ids, but for those whose record cannot be read.
func (s *Service) Statuses(ctx context.Context, ids []string) (map[string]Status, error) {
	accounts, deleted, err := s.Lookup(ctx, ids)
	if err != nil {
		return nil, err
	}
	statuses := make(map[string]Status, len(ids))
	for id, account := range accounts {
		statuses[id] = Status{
			Name:          account.Public().Name,
			Removed:       account.Banned,
			Moderated:     account.NameHidden || account.FormerName != "",
			ForbiddenName: account.ForbiddenName(),
			nameForcedAt:  account.NameForcedAt,
		}
	}
	for _, id := range deleted {
		statuses[id] = Status{Name: usertext.DeletedName, Removed: true}
	}
	return statuses, nil
}

// OnRenamed calls fn, which must not block, with each player whose name is set on any
// node, until cancel is called. It passes "" when it may have missed some.
func (s *Service) OnRenamed(fn func(id string)) (cancel func()) {
	return s.store.Subscribe(keys.RenamedPlayerTopic, func(id []byte) { fn(string(id)) })
}

// announceRename is best effort: whoever keeps names also reads them again from time to time.
func (s *Service) announceRename(ctx context.Context, id string) {
	_ = s.store.Publish(ctx, keys.RenamedPlayerTopic, []byte(id))
}
