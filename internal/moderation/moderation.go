// Package moderation is what moderators do: it takes reports, and takes players and results
// off the site or puts them back. It also deletes players who ask for that.
//
// Each of those changes takes effect with one write, to an account or to a race. All that
// follows from it is a durable job, which the request begins and any node can finish.
package moderation

import (
	"context"

	"github.com/impatience-race/impatience/internal/moderation/actions"
	"github.com/impatience-race/impatience/internal/moderation/moderators"
	"github.com/impatience-race/impatience/internal/moderation/reports"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/social"
	"github.com/impatience-race/impatience/internal/stats"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/telemetry"
	"github.com/impatience-race/impatience/match/referee"
)

// Config is what a Service works with.
type Config struct {
	Store     store.Store
	Players   *player.Service
	Stats     *stats.Service
	Social    *social.Service
	Referee   *referee.Referee
	Telemetry *telemetry.Telemetry
	// Quote returns a line that a player said in a room's chat.
	Quote func(ctx context.Context, roomCode, playerID string, lineID int) (string, error)
	// UpdateCups brings a player's cups into line with a ban or a forced name. It must be idempotent.
	UpdateCups func(ctx context.Context, playerID string) error
	// Erasers are all that other packages keep about a player, besides their account.
	Erasers []Eraser
	// AmendmentFeeds are all that counts a result again, besides statistics, once a moderator has changed it.
	AmendmentFeeds []referee.Feed
}

// Eraser erases one kind of thing that is kept about a player.
type Eraser struct {
	Name string
	// Erase must be idempotent, finish within a second or so, and not need the player's
	// account. It is called until all of the erasers have succeeded in turn.
	Erase func(ctx context.Context, playerID string) error
}

// Service acts on players and results.
type Service struct {
	Config
	Reports    *reports.Queue
	Moderators *moderators.Roster
	Log        *actions.Log
}

// New returns a Service. The caller polls [Service.DueJobs] and [Service.DueAmendments].
func New(c Config) *Service {
	return &Service{
		Config:     c,
		Reports:    reports.NewQueue(c.Store, c.Telemetry),
		Moderators: moderators.NewRoster(c.Store),
		Log:        actions.NewLog(c.Store, c.Telemetry),
	}
}
