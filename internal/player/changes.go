package player

import (
	"context"
	"slices"

	"github.com/impatience-race/impatience/internal/store/keys"
)

// Announce tells every node that players' devices, friends, blocks or inboxes have changed.
// It is best effort, since a node also checks on the players who are connected to it.
func (s *Service) Announce(ctx context.Context, ids ...string) {
	for _, id := range ids {
		_ = s.store.Publish(ctx, keys.ChangedPlayerTopic, []byte(id))
	}
}

// OnAnnounced calls fn, which must not block, with each player announced on any node,
// until cancel is called. It passes "" when it may have missed some.
func (s *Service) OnAnnounced(fn func(id string)) (cancel func()) {
	return s.store.Subscribe(keys.ChangedPlayerTopic, func(id []byte) { fn(string(id)) })
}

// Lookup is GetMany for a list, and also returns those of ids who have no account.
// One whose account cannot be read is in neither.
func (s *Service) Lookup(ctx context.Context, ids []string) (accounts map[string]Account, deleted []string, err error) {
	if len(ids) == 0 {
		return nil, nil, nil
	}
	var unreadable []string
	recs, err := s.players.GetReadable(ctx, ids, func(id string, err error) {
		unreadable = append(unreadable, id)
		s.telemetry.Skipped(err)
	})
	if err != nil {
		return nil, nil, err
	}
	accounts = make(map[string]Account, len(recs))
	for _, id := range ids {
		if rec, found := recs[id]; found {
			accounts[id] = rec.account()
		} else if !slices.Contains(unreadable, id) {
			deleted = append(deleted, id)
		}
	}
	return accounts, deleted, nil
}
