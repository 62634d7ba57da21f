package hub

import (
	"context"
	"slices"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/lobby/internal/roomstore"
)

// chatOnScreen is how many lines a client may still be showing. The hub remembers that
// many, though the store keeps fewer, so that it can have any of them taken back.
const chatOnScreen = 200

// readChat tells the clients what is new in the stored chat.
func (h *hub) readChat(ctx context.Context) error {
	lines, err := h.loadChat(ctx)
	if err == nil {
		h.adoptChat(lines)
	}
	return err
}

// loadChat returns the stored lines, after the older ones that the hub remembers.
func (h *hub) loadChat(ctx context.Context) ([]roomstore.ChatLine, error) {
	stored, err := h.Rooms.Chat(ctx, h.code)
	if err != nil {
		return nil, err
	}
	older := slices.DeleteFunc(slices.Clone(h.chat), func(l roomstore.ChatLine) bool { return len(stored) > 0 && l.ID >= stored[0].ID })
	lines := slices.Concat(older, stored)
	return lines[max(len(lines)-chatOnScreen, 0):], nil
}

// adoptChat makes lines the hub's view of the chat, and sends the clients the difference.
func (h *hub) adoptChat(lines []roomstore.ChatLine) {
	known := make(map[int]roomstore.ChatLine, len(h.chat))
	for _, l := range h.chat {
		known[l.ID] = l
	}
	var fresh []roomstore.ChatLine
	removed, names := []int{}, map[string]string{}
	for _, l := range lines {
		switch was, found := known[l.ID]; {
		case !found:
			fresh = append(fresh, l)
		case l.Erased() && !was.Erased():
			removed = append(removed, l.ID)
		case l.Name != was.Name:
			names[l.PlayerID] = l.Name
		}
	}
	h.chat = lines
	if len(removed)+len(names) > 0 {
		h.broadcastChatEdit(wire.ChatEdit(removed, names))
	}
	if fresh = slices.DeleteFunc(fresh, roomstore.ChatLine.Erased); len(fresh) > 0 {
		h.broadcastChat(fresh)
	}
}

// broadcastChatEdit goes the way of the lines themselves, so that it cannot overtake them.
func (h *hub) broadcastChatEdit(frame []byte) {
	for _, c := range h.clients {
		if c.hasSnapshot {
			h.send(c, frame)
		}
	}
}

// recentChat returns the lines that a newcomer is sent.
func (h *hub) recentChat() []roomstore.ChatLine {
	lines := h.chat[max(len(h.chat)-roomstore.ChatKept, 0):]
	return slices.DeleteFunc(slices.Clone(lines), roomstore.ChatLine.Erased)
}

// mendChat adopts lines under their authors' present names, without those of anyone who has
// been kicked or taken down. It changes the stored chat likewise.
func (h *hub) mendChat(ctx context.Context, lines []roomstore.ChatLine, accounts map[string]player.Status) error {
	mend := func(l *roomstore.ChatLine) {
		switch account, known := accounts[l.PlayerID]; {
		case h.byKicked(*l), known && account.Withdraws(l.At):
			l.Erase()
		case known:
			l.Name = account.Name
		}
	}
	mended := slices.Clone(lines)
	for i := range mended {
		mend(&mended[i])
	}
	if !slices.Equal(mended, lines) {
		if err := h.Rooms.EditChat(ctx, h.code, mend); err != nil {
			return err
		}
	}
	h.adoptChat(mended)
	return nil
}

func (h *hub) byKicked(l roomstore.ChatLine) bool { return slices.Contains(h.room.Kicked, l.PlayerID) }

func authors(lines []roomstore.ChatLine) []string {
	var ids []string
	for _, l := range lines {
		if !l.Erased() {
			ids = append(ids, l.PlayerID)
		}
	}
	return ids
}
