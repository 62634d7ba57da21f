package roomstore

import (
	"context"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
)

// Notice is news of a room from some node.
type Notice struct {
	Room     bool      `json:"room,omitzero"` // read the room again
	By       string    `json:"by,omitzero"`   // who changed it, if they need not be told
	Chat     bool      `json:"chat,omitzero"` // read its chat again
	Reaction *Reaction `json:"reaction,omitzero"`
}

// Subscribe calls fn, which must not block, with news of a room until cancel is called.
func (s *Store) Subscribe(code string, fn func(Notice)) (cancel func()) {
	return s.store.Subscribe(keys.RoomNotice.Prefix+code, func(data []byte) {
		notice, err := store.Decode[Notice](keys.RoomNotice, data)
		if err != nil { // also the empty cue that notices may have been missed
			notice = Notice{Room: true, Chat: true}
		}
		fn(notice)
	})
}

func (s *Store) publish(ctx context.Context, code string, notice Notice) error {
	data, err := store.Encode(keys.RoomNotice, notice)
	if err != nil {
		return err
	}
	return s.store.Publish(ctx, keys.RoomNotice.Prefix+code, data)
}

// announce tells every node of a saved change. It is best effort: nodes also read
// their rooms, and renew their listings, every few seconds.
func (s *Store) announce(ctx context.Context, by string, before, after *rooms.Room) {
	_ = s.publish(ctx, after.Code, Notice{Room: true, By: by})
	if before.Cup.Begun != after.Cup.Begun {
		s.telemetry.Failure("cannot tell a cup that a round has begun", s.cupChanged(ctx, after.Cup.Plan.ID), "room", after.Code)
	}
	if before.Settings.Public || after.Settings.Public {
		_ = s.Relist(ctx, after)
		_ = s.store.Publish(ctx, keys.PublicRoomsTopic, []byte(after.Code))
	}
}
