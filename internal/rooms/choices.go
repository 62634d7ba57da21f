package rooms

import (
	"context"
	"strings"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/deal/daily"
	"github.com/impatience-race/impatience/internal/lobby"
	"github.com/impatience-race/impatience/internal/player/usertext"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

// Choices are settings as a client sends them. Those left out stay as they are.
type Choices struct {
	Game       *string            `json:"game"`
	Title      *string            `json:"title"`
	Public     *bool              `json:"public"`
	Seats      *int               `json:"seats"`
	Difficulty *solver.Difficulty `json:"difficulty"`
	TimeLimitS *int32             `json:"timeLimitS"`
	Rated      *bool              `json:"rated"`
	DealCode   *string            `json:"dealCode"`
	FirstTo    *int               `json:"firstTo"`
	Locked     *bool              `json:"locked"`
}

// Settings returns the settings of a new room with those choices.
func (s *Service) Settings(ctx context.Context, choices Choices) (lobby.Settings, error) {
	settings, err := s.choose(ctx, lobby.DefaultSettings("", false), choices)
	if err == nil && settings.Game == "" {
		err = refusal.New(refusal.BadRequest, `Choose a "game" or a "dealCode"; GET /api/v1/games lists the games.`)
	}
	return settings, err
}

// Configure returns the change by which a host makes choices.
func (s *Service) Configure(ctx context.Context, hostID string, choices Choices) Change {
	return func(room *lobby.Room, _ time.Time) error {
		if err := room.CheckHost(hostID); err != nil { // before a named deal costs solver time
			return err
		}
		settings, err := s.choose(ctx, room.Settings, choices)
		if err != nil {
			return err
		}
		return room.Configure(hostID, settings)
	}
}

func (s *Service) choose(ctx context.Context, old lobby.Settings, c Choices) (lobby.Settings, error) {
	next := old
	set(&next.Game, c.Game)
	set(&next.Public, c.Public)
	set(&next.Seats, c.Seats)
	set(&next.FirstTo, c.FirstTo)
	set(&next.Locked, c.Locked)
	if next.Public != old.Public {
		next.Rated = next.Public
	}
	set(&next.Rated, c.Rated)
	if c.TimeLimitS != nil {
		next.TimeLimit = time.Duration(*c.TimeLimitS) * time.Second
	}
	var err error
	if c.Difficulty != nil {
		if next.Difficulty, err = solver.ParseDifficulty(string(*c.Difficulty)); err != nil {
			return old, refusal.New(refusal.BadRequest, "%v", err)
		}
	}
	if c.Title != nil {
		if next.Title, err = usertext.Title(*c.Title); err != nil {
			return old, err
		}
	}
	if next.Game != old.Game || c.DealCode != nil {
		next.Deal = lobby.Deal{}
	}
	if c.DealCode == nil || strings.TrimSpace(*c.DealCode) == "" {
		return next, nil
	}

	deal, err := engine.ParseDeal(*c.DealCode)
	if err != nil {
		return old, refusal.New(refusal.BadRequest, "%v", err)
	}
	if c.Game != nil && *c.Game != deal.Game().ID() {
		return old, refusal.New(refusal.BadRequest, "%s is a deal of %s, not of the game chosen.", deal.Code(), deal.Game().Name())
	}
	// Racing it by its code would rehearse it, and publish a winning line.
	switch secret, err := daily.IsSecret(ctx, s.store, s.advisor, deal); {
	case err != nil:
		return old, err
	case secret:
		return old, refusal.New(refusal.BadRequest, "That is the daily deal. It can be played by its code once the day's last attempt has ended.")
	}
	verdict, difficulty, err := s.advisor.Grade(ctx, deal)
	next.Game, next.Deal = deal.Game().ID(), lobby.Deal{Code: deal.Code(), Difficulty: difficulty, Lost: verdict == solver.Lost}
	return next, err
}

func set[T any](field, choice *T) {
	if choice != nil {
		*field = *choice
	}
}
