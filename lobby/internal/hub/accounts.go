package hub

import (
	"context"
	"errors"
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
	"github.com/impatience-race/impatience/lobby/internal/roomstore"
)

// Run applies bans, deletions and renames to this node's rooms, until ctx ends.
func (reg *Registry) Run(ctx context.Context) {
	defer reg.config.Players.OnRemoved(reg.onRemoved)()
	defer reg.config.Players.OnTakedown(reg.onRemoved)()
	defer reg.config.Players.OnRenamed(reg.onRenamed)()
	<-ctx.Done()
}

// onRenamed wakes the hubs whose rooms show a player's name. Anyone can cause a rename,
// so it must cost the other rooms nothing. If playerID is empty, onRemoved has heard the same.
func (reg *Registry) onRenamed(playerID string) {
	reg.mu.Lock()
	defer reg.mu.Unlock()
	for _, h := range reg.hubs {
		if room := h.shared.Load(); room != nil && room.Shows(playerID) {
			h.accountsStale.raise()
		}
	}
}

// onRemoved has the hubs look for a player who has been taken down, or for any if playerID is empty.
func (reg *Registry) onRemoved(playerID string) {
	reg.mu.Lock()
	defer reg.mu.Unlock()
	for _, h := range reg.hubs {
		select {
		case h.removals <- playerID:
		default:
			h.accountsStale.raise()
		}
	}
}

// people returns the ids of those whom the room or a chat shows, and of this hub's other signed-in clients.
func (h *hub) people(chat []roomstore.ChatLine) []string {
	ids := authors(chat)
	if h.room != nil {
		ids = slices.AppendSeq(ids, h.room.People)
	}
	for _, c := range h.clients {
		if id := c.visitor.Player.ID; id != "" && !c.member {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// checkAccounts closes the sockets of those who are banned or deleted, and takes them
// out of the room. That resigns their runs, so nobody waits for them. It also brings
// everyone's name up to date, and reads and mends the chat.
func (h *hub) checkAccounts(ctx context.Context) error {
	return h.applyAccounts(ctx, func(player.Status) bool { return true })
}

// checkTakedowns is the part of checkAccounts that a room which was empty needs before its first
// snapshot. Other renames wait for the first poll, as release d8655db's answers have it.
func (h *hub) checkTakedowns(ctx context.Context) error {
	return h.applyAccounts(ctx, func(account player.Status) bool { return account.Removed || account.Moderated })
}

func (h *hub) applyAccounts(ctx context.Context, wanted func(player.Status) bool) error {
	chat, err := h.loadChat(ctx)
	if err != nil {
		return err
	}
	accounts, err := h.closeRemoved(ctx, h.people(chat))
	if err != nil || h.room == nil {
		return err
	}
	maps.DeleteFunc(accounts, func(_ string, account player.Status) bool { return !wanted(account) })
	return errors.Join(h.followAccounts(ctx, accounts), h.mendChat(ctx, chat, accounts))
}

func (h *hub) followAccounts(ctx context.Context, accounts map[string]player.Status) error {
	apply := func(room *rooms.Room, now time.Time) error {
		for id, account := range accounts {
			room.FollowAccount(id, account, now)
		}
		return nil
	}
	trial := h.room.Clone()
	if err := apply(trial, h.Store.Now()); err != nil || reflect.DeepEqual(trial, h.room) {
		return err
	}
	return h.update(ctx, apply)
}

// closeRemoved reads the accounts of ids, and closes the sockets of those who are banned or deleted.
func (h *hub) closeRemoved(ctx context.Context, ids []string) (map[string]player.Status, error) {
	accounts, err := h.Players.Statuses(ctx, ids)
	for _, c := range h.clients {
		if accounts[c.visitor.Player.ID].Removed {
			c.out.Close(wire.CloseForbidden)
		}
	}
	return accounts, err
}
