// Package match holds the rules of one race: what a racer may do and when, what
// it costs, when the race ends and who won.
//
// It is pure. A [Race] is a fold of a log of entries that something else has
// stamped and stored, so the same log gives the same boards and standings on
// every node and in every replay.
package match

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

// DefaultFinishWindow is how long a race goes on after its first clear, unless its spec says otherwise.
const DefaultFinishWindow = 60 * time.Second

// Racer is an entrant, under the name they had at the start.
type Racer struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Bot  string `json:"bot,omitzero"` // a bot's level; empty for a person
	// StartDelay is how long after the race's start the racer gets their cards. Their
	// times are on the race's clock, so they include it.
	StartDelay time.Duration `json:"startDelay,omitzero"`
}

// Spec is everything about a race that is decided before it starts.
type Spec struct {
	Format
	ID         string            `json:"id"`
	Room       string            `json:"room"`
	Rules      string            `json:"rules"` // the profile that judges this race, such as "exit/1"
	DealCode   string            `json:"dealCode"`
	NamedDeal  bool              `json:"namedDeal,omitzero"`  // chosen by a player, not the server
	Difficulty solver.Difficulty `json:"difficulty,omitzero"` // empty if the deal is not proved winnable
	Lost       bool              `json:"lost,omitzero"`       // it is proved that the deal cannot be cleared
	Rated      bool              `json:"rated,omitzero"`
	Racers     []Racer           `json:"racers"`
	StartsAt   time.Time         `json:"startsAt"`
	EndsAt     time.Time         `json:"endsAt"` // the time limit
	// FinishWindow is how long the race goes on after its first clear. Zero means DefaultFinishWindow.
	FinishWindow time.Duration `json:"finishWindow,omitzero"`
}

// StartOf returns when a racer gets their cards. For anyone else it is the race's start.
func (s Spec) StartOf(playerID string) time.Time {
	if i := slices.IndexFunc(s.Racers, func(r Racer) bool { return r.ID == playerID }); i >= 0 {
		return s.StartsAt.Add(s.Racers[i].StartDelay)
	}
	return s.StartsAt
}

// Has reports whether the player is one of the racers.
func (s Spec) Has(playerID string) bool {
	return slices.ContainsFunc(s.Racers, func(r Racer) bool { return r.ID == playerID })
}

// PlayerIDs returns the ids of the racers who are not bots.
func (s Spec) PlayerIDs() []string {
	var ids []string
	for _, r := range s.Racers {
		if r.Bot == "" {
			ids = append(ids, r.ID)
		}
	}
	return ids
}

// Game returns the id of the race's game.
func (s Spec) Game() string {
	id, _, _ := strings.Cut(s.Rules, "/")
	return id
}

// Race is every racer's run so far. It is not safe for concurrent use, though
// the runs it hands out are.
type Race struct {
	spec   *Spec
	lanes  map[string]int // a racer's index in runs; clones share it
	runs   []*Run
	endsAt time.Time
}

// New returns the race before its first move.
func New(spec Spec) (*Race, error) {
	game, err := engine.GameByRules(spec.Rules)
	if err != nil {
		return nil, fmt.Errorf("race %s: %w", spec.ID, err)
	}
	deal, err := engine.ParseDeal(spec.DealCode)
	if err != nil {
		return nil, fmt.Errorf("race %s: %w", spec.ID, err)
	}
	if deal.Game().ID() != game.ID() {
		return nil, fmt.Errorf("race %s: %s is not a deal under %s", spec.ID, spec.DealCode, spec.Rules)
	}
	// A code gives the same cards under every profile of its game.
	opening, err := game.NewPosition(deal.Position().Layout())
	if err != nil {
		return nil, fmt.Errorf("race %s: %w", spec.ID, err)
	}
	for _, play := range spec.From {
		if opening, err = opening.Apply(play); err != nil {
			return nil, fmt.Errorf("race %s: %w", spec.ID, err)
		}
	}
	lanes := make(map[string]int, len(spec.Racers))
	for i, racer := range spec.Racers {
		lanes[racer.ID] = i
	}
	runs := slices.Repeat([]*Run{newRun(opening)}, len(spec.Racers))
	return &Race{spec: &spec, lanes: lanes, runs: runs, endsAt: spec.EndsAt}, nil
}

// Clone returns a copy that later entries leave alone.
func (r *Race) Clone() *Race {
	clone := *r
	clone.runs = slices.Clone(r.runs)
	return &clone
}

// Run returns a racer's run, or nil for anyone else.
func (r *Race) Run(playerID string) *Run {
	if lane, ok := r.lanes[playerID]; ok {
		return r.runs[lane]
	}
	return nil
}

// Runs returns the runs, in the order of the spec's racers. The caller must not change them.
func (r *Race) Runs() []*Run { return r.runs }

// EndsAt returns the time limit, or the end of the finish window if that is sooner.
func (r *Race) EndsAt() time.Time { return r.endsAt }

// Over reports whether time is up or nobody is still racing.
func (r *Race) Over(now time.Time) bool {
	if !now.Before(r.endsAt) {
		return true
	}
	for _, run := range r.runs {
		if run.state == Racing {
			return false
		}
	}
	return true
}

// FreeAt returns when a racer may next move: at their start, or when their freeze ends.
func (r *Race) FreeAt(playerID string) time.Time {
	start := r.spec.StartOf(playerID)
	if run := r.Run(playerID); run != nil && run.frozenUntil.After(start) {
		return run.frozenUntil
	}
	return start
}

// Check reports why the player may not make m as their next move at now.
func (r *Race) Check(playerID string, m Move, now time.Time) error {
	run := r.Run(playerID)
	switch {
	case run == nil:
		return refusal.New(refusal.NotRacing, "You are not in this race.")
	case now.Before(r.spec.StartsAt):
		return refusal.New(refusal.NotRacing, "The race has not started.")
	case !now.Before(r.endsAt):
		return refusal.New(refusal.NotRacing, "The race is over.")
	case now.Before(r.spec.StartOf(playerID)) && m.Action != Resign:
		return refusal.New(refusal.NotRacing, "You have a later start, and it has not come yet.")
	case now.Before(run.frozenUntil) && m.Action != Resign && run.state == Racing:
		return refusal.New(refusal.Frozen, "You are frozen for another %.1f s.", run.frozenUntil.Sub(now).Seconds())
	case m.Action == Hint && r.spec.Rated:
		return refusal.New(refusal.IllegalMove, "Hints are off in rated races.")
	}
	return run.check(m)
}

// Apply folds in a racer's next entry. Different racers' entries may be applied
// in any order. Entries of anyone else are ignored.
func (r *Race) Apply(playerID string, e Entry) {
	run := r.Run(playerID)
	if run == nil {
		return
	}
	run = run.apply(e)
	r.runs[r.lanes[playerID]] = run
	closes := run.last.At.Add(cmp.Or(r.spec.FinishWindow, DefaultFinishWindow))
	if run.state == Cleared && closes.Before(r.endsAt) {
		r.endsAt = closes
	}
}

// ShowsCardsTo reports whether a viewer may see the racers' boards. A racer who
// is still racing never may. In a rated race only those who have cleared it may,
// since anyone else could be helping a racer. It does not know the time: the caller
// shows nothing until the last racer has started.
func (r *Race) ShowsCardsTo(viewerID string) bool {
	run := r.Run(viewerID)
	if r.spec.Rated {
		return run != nil && run.state == Cleared
	}
	return run == nil || run.state != Racing
}
