// Package social is what players have with each other between races: friends, who is
// online, invitations and blocks. It joins its subpackages into what one player may see.
package social

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/social/friends"
	"github.com/impatience-race/impatience/internal/social/inbox"
	"github.com/impatience-race/impatience/internal/social/online"
	"github.com/impatience-race/impatience/internal/social/rivalry"
	"github.com/impatience-race/impatience/internal/social/sessions"
	"github.com/impatience-race/impatience/internal/stats"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/telemetry"
)

// Config is what a Service works with.
type Config struct {
	Store     store.Store
	Players   *player.Service
	Stats     *stats.Service
	Results   rivalry.Results
	Telemetry *telemetry.Telemetry
}

// Service is one node's way to everyone's friends.
type Service struct {
	Friends  *friends.Service
	Inbox    *inbox.Service
	Online   *online.Roster
	Sessions *sessions.Tracker

	players   *player.Service
	telemetry *telemetry.Telemetry
	rivalries *rivalry.Service
}

// New returns a Service. The caller runs [Service.Run].
func New(c Config) *Service {
	s := &Service{
		Friends:   friends.NewService(c.Store, c.Players, c.Telemetry),
		Inbox:     inbox.NewService(c.Store, c.Players),
		Online:    online.NewRoster(c.Store, c.Telemetry),
		players:   c.Players,
		telemetry: c.Telemetry,
		rivalries: rivalry.NewService(c.Store, c.Stats, c.Results),
	}
	s.Sessions = sessions.NewTracker(sessions.Config{
		Records:   c.Store,
		Players:   c.Players,
		Friends:   s.Friends,
		Online:    s.Online,
		Telemetry: c.Telemetry,
	})
	return s
}

// Run keeps up with the other nodes until ctx ends.
func (s *Service) Run(ctx context.Context) {
	var running sync.WaitGroup
	running.Go(func() { s.Online.Run(ctx) })
	running.Go(func() { s.Sessions.Run(ctx) })
	running.Wait()
}

// Row is a line of a player's list of friends and requests.
type Row struct {
	friends.Friend
	// These are zero unless the two are friends.
	Online bool
	Tally  rivalry.Tally
}

// group orders a list by what a player is likeliest to act on.
func (r Row) group() int {
	switch {
	case r.State == friends.Received:
		return 0
	case r.Online:
		return 1
	case r.State == friends.Friends:
		return 2
	default:
		return 3
	}
}

// List returns a player's friends and requests. It is the only thing that says who is online.
func (s *Service) List(ctx context.Context, playerID string) ([]Row, error) {
	circle, err := s.circle(ctx, playerID)
	if err != nil {
		return nil, err
	}
	tallies, err := s.rivalries.Tallies(ctx, playerID, circle.FriendIDs())
	if err != nil {
		return nil, err
	}
	var rows []Row
	for _, f := range circle.All() {
		row := Row{Friend: f}
		if f.State == friends.Friends {
			row.Online, row.Tally = s.Online.Has(f.Player.ID), tallies[f.Player.ID]
		}
		rows = append(rows, row)
	}
	slices.SortStableFunc(rows, func(a, b Row) int {
		return cmp.Or(cmp.Compare(a.group(), b.group()), cmp.Compare(strings.ToLower(a.Player.Name), strings.ToLower(b.Player.Name)))
	})
	return rows, nil
}

// Ask sends a friend request or accepts one, and returns the other player's row.
func (s *Service) Ask(ctx context.Context, playerID, otherID string) (Row, error) {
	f, err := s.Friends.Ask(ctx, playerID, otherID)
	if err != nil || f.State != friends.Friends {
		return Row{Friend: f}, err
	}
	rows, err := s.List(ctx, playerID)
	if i := slices.IndexFunc(rows, func(r Row) bool { return r.Player.ID == otherID }); i >= 0 {
		return rows[i], nil
	}
	return Row{Friend: f}, err
}
