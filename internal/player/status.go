package player

import (
	"context"

	"github.com/impatience-race/impatience/internal/player/usertext"
	"github.com/impatience-race/impatience/internal/store/keys"
)

// Status is what a room keeps up to date about a player.
type Status struct {
	Name    string
	Removed bool // banned or deleted
}

// Statuses returns the status of each of ids, but for those whose record cannot be read.
func (s *Service) Statuses(ctx context.Context, ids []string) (map[string]Status, error) {
	accounts, deleted, err := s.Lookup(ctx, ids)
	if err != nil {
		return nil, err
	}
	statuses := make(map[string]Status, len(ids))
	for id, account := range accounts {
		statuses[id] = Status{Name: account.Name, Removed: account.Banned}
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
