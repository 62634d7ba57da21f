package server

import (
	"context"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/server/livetopic"
)

const (
	// maxNames is a full room's racers, and about what fits in a client's message.
	maxNames = 100
	// namesPoll is for ordinary renames. A takedown has the topic read at once.
	namesPoll = 30 * time.Second
)

// namesSource is the topic of some players' present names, for a page that is otherwise read only once.
func (s *Server) namesSource(values url.Values) (livetopic.Source, error) {
	ids := slices.Compact(slices.Sorted(strings.SplitSeq(values.Get("ids"), ",")))
	if len(ids) > maxNames || slices.ContainsFunc(ids, func(id string) bool { return uuid.Validate(id) != nil }) {
		return livetopic.Source{}, refusal.New(refusal.BadRequest, `"ids" is 1 to %d players' ids, with commas between.`, maxNames)
	}
	return livetopic.Source{
		Key:       "names " + strings.Join(ids, ","),
		Paced:     true,
		Poll:      namesPoll,
		Subscribe: func(func()) func() { return func() {} },
		Read: func(ctx context.Context) ([]byte, error) {
			nameOf, err := s.Players.Names(ctx, ids)
			return wire.NamesMessage(wire.Each(ids, func(id string) player.Player { return player.Player{ID: id, Name: nameOf(id)} })), err
		},
	}, nil
}
