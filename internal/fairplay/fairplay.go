// Package fairplay looks for players who use a solver, and tells the moderators. It does
// nothing else to anyone.
//
// A ranked run makes a durable job for its player. The job judges those of their latest runs
// that have no figures yet, and weighs them all. Their history says which runs those are, so a
// removed one is left out, and is back once it is restored.
package fairplay

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/impatience-race/impatience/internal/deal/solverqueue"
	"github.com/impatience-race/impatience/internal/fairplay/evidence"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/stats"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/telemetry"
	"github.com/impatience-race/impatience/match"
	"github.com/impatience-race/impatience/match/referee"
)

// Config is what a Service is built from.
type Config struct {
	Store     store.Store
	Players   *player.Service
	Stats     *stats.Service
	Referee   *referee.Referee
	Solve     solverqueue.SolveFunc
	Telemetry *telemetry.Telemetry
	// Flag puts a player in the moderators' queue, with the races behind that, most telling first. It must be idempotent.
	Flag func(ctx context.Context, playerID, summary string, raceIDs []string) error
}

// Service keeps players' figures. Its owner polls [Service.DueJobs] and calls [Service.Run].
type Service struct {
	Config
	records store.Table[record]
	jobs    chan job
	lastLog raceLog // used only by Run
}

// New returns a Service.
func New(c Config) *Service {
	return &Service{Config: c, records: store.Table[record]{Records: c.Store, Format: keys.Evidence}, jobs: make(chan job, jobsInHand)}
}

// record is the figures of those runs that are among a player's latest races. They outlast the logs.
type record struct {
	Runs []Figures `json:"runs"`
}

// Figures is what was worked out from one run.
type Figures struct {
	RaceID string `json:"raceId"`
	evidence.Run
}

func (r record) find(raceID string) (Figures, bool) {
	i := slices.IndexFunc(r.Runs, func(f Figures) bool { return f.RaceID == raceID })
	if i < 0 {
		return Figures{}, false
	}
	return r.Runs[i], true
}

// Figures returns all that is kept about a player.
func (s *Service) Figures(ctx context.Context, playerID string) ([]Figures, error) {
	rec, _, err := s.records.Get(ctx, playerID)
	if errors.Is(err, store.ErrNotFound) {
		return []Figures{}, nil
	}
	return rec.Runs, err
}

// Forget erases a player's figures.
func (s *Service) Forget(ctx context.Context, playerID string) error {
	_, err := s.records.Remove(ctx, playerID)
	return err
}

// Summary returns a player's figures in plain words, or "" if they have none.
func (s *Service) Summary(ctx context.Context, playerID string) (string, error) {
	history, size, err := s.Stats.History(ctx, playerID, 0, evidence.Window)
	if err != nil {
		return "", err
	}
	runs, err := s.Figures(ctx, playerID)
	finding, _ := record{runs}.weigh(history, size)
	return finding.Words(), err
}

// weigh returns the finding on the top of a history of that size, and the races behind it, most telling first.
func (r record) weigh(history []stats.Outcome, size int) (finding evidence.Finding, raceIDs []string) {
	var (
		judged []Figures
		runs   []evidence.Run
	)
	for _, o := range history {
		if figures, found := r.find(o.RaceID); found && !o.Standing.Removed {
			judged, runs = append(judged, figures), append(runs, figures.Run)
		}
	}
	finding = evidence.Weigh(runs, size <= evidence.Window)
	judged = judged[:finding.Runs]
	slices.SortStableFunc(judged, func(a, b Figures) int { return cmp.Compare(b.LogOdds(), a.LogOdds()) })
	for _, figures := range judged {
		raceIDs = append(raceIDs, figures.RaceID)
	}
	return finding, raceIDs
}

// unseen reports whether a run with that reason to be unranked was on a deal that its player had
// not seen. Failed runs are judged too: of someone who gives up at each dead end, the rest are faultless.
func unseen(why match.Unranked) bool {
	return !slices.Contains([]match.Unranked{match.UnrankedBot, match.UnrankedRemoved, match.UnrankedPractice, match.UnrankedNamedDeal}, why)
}
