package lobby

import (
	"context"

	"github.com/impatience-race/impatience/internal/protocol/outbox"
	"github.com/impatience-race/impatience/lobby/internal/hub"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
)

type (
	// Visitor is whoever has opened a socket to a room.
	Visitor = hub.Visitor
	// Client is one socket in a room.
	Client = hub.Client
)

// FoundRoom is a room that exists, for a socket that is yet to be opened.
// Joining takes two steps because a missing room is refused before the upgrade.
type FoundRoom struct {
	service *Service
	room    *rooms.Room // shared, so never changed
}

// Find returns the room with a code, which may be as a person typed it. Those who ask at
// once, as a room's members do after a cut, share one reading.
func (s *Service) Find(ctx context.Context, code string) (FoundRoom, error) {
	room, err, _ := s.finding.Do(code, func() (any, error) { return s.find(context.WithoutCancel(ctx), code) })
	return FoundRoom{s, room.(*rooms.Room)}, err
}

// Join brings a visitor into the room and starts sending them its messages through
// out. The caller must Leave the client that it returns.
func (f FoundRoom) Join(ctx context.Context, v Visitor, out *outbox.Outbox) (*Client, error) {
	if err := f.room.CheckViewer(v.Player.ID); err != nil {
		return nil, err
	}
	v, err := f.service.hubs.Admit(ctx, f.room, v)
	if err != nil {
		return nil, err
	}
	client, err := f.service.hubs.Join(ctx, f.room.Code, v, out)
	if err == nil && client.IsMember() && !v.IsReturning(f.room) {
		f.service.noteVisit(ctx, v.Player.ID, f.room)
	}
	return client, err
}
