package fairplay

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/impatience-race/impatience/internal/deal/solverqueue"
	"github.com/impatience-race/impatience/internal/fairplay/evidence"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/stats"
	"github.com/impatience-race/impatience/internal/store/due"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/telemetry"
	"github.com/impatience-race/impatience/match"
	"github.com/impatience-race/impatience/match/referee"
)

// These bound the cost. A node works on one job at a time, behind every person's search.
const (
	jobsInHand = 16 // the most that a node takes at one poll
	// lease is how long other nodes leave a job that one has taken, and when a failed one is retried.
	lease = 2 * time.Minute
	// runTime is the longest that one run is judged for. An ordinary one takes milliseconds.
	runTime = 5 * time.Second
	// turn is how long a job starts on new runs for, before it goes to the back of the queue.
	turn = 5 * time.Second
	// maxActions is the longest log that is read: 100 racers making 500 moves each.
	maxActions = 50_000
)

// job is a player's id and that of the race that prompted it, so that finishing one cannot cancel the next.
type job string

func (j job) playerID() string {
	id, _, _ := strings.Cut(string(j), "/")
	return id
}

// Record makes a job for each racer who set a time that counts, on the boards or in a cup. It comes
// after the result is in their histories, and is idempotent.
func (s *Service) Record(ctx context.Context, result match.Result) error {
	for _, standing := range result.Standings {
		if standing.Unranked() != "" || !unseen(result.Spec.Unranked(standing)) {
			continue
		}
		if err := s.DueJobs().Schedule(ctx, standing.ID+"/"+result.Spec.ID, result.EndedAt); err != nil {
			return err
		}
	}
	return nil
}

// DueJobs returns the queue of jobs. Its poller only hands them to [Service.Run], so it is never held up.
func (s *Service) DueJobs() due.Queue {
	return due.Queue{Store: s.Store, Name: keys.DueEvidence, Run: s.take}
}

func (s *Service) take(ctx context.Context, id string) error {
	if len(s.jobs) == cap(s.jobs) {
		return nil // it stays due
	}
	if err := s.DueJobs().Schedule(ctx, id, s.Store.Now().Add(lease)); err != nil {
		return err
	}
	s.jobs <- job(id)
	return nil
}

// Run does the jobs that this node takes, until ctx ends.
func (s *Service) Run(ctx context.Context) {
	ctx = solverqueue.WithCaller(ctx, solverqueue.Caller{Name: "evidence", Background: true})
	for {
		select {
		case j := <-s.jobs:
			err := telemetry.Recover(func() error { return s.work(ctx, j) })
			if ctx.Err() == nil {
				s.Telemetry.Failure("cannot weigh a player's runs", err, "job", string(j))
			}
		case <-ctx.Done():
			return
		}
		if len(s.jobs) == 0 {
			s.lastLog = raceLog{}
		}
	}
}

func (s *Service) work(ctx context.Context, j job) error {
	ctx, cancel := context.WithTimeout(ctx, lease)
	defer cancel()
	id := j.playerID()
	history, size, err := s.Stats.History(ctx, id, 0, evidence.Window)
	if err != nil {
		return err
	}
	rec, more, err := s.catchUp(ctx, id, history)
	if err != nil {
		return err
	}
	// They may have deleted themselves meanwhile, and been erased before that write.
	switch _, err := s.Players.Get(ctx, id); {
	case refusal.CodeOf(err) == refusal.NotFound:
		if err := s.Forget(ctx, id); err != nil {
			return err
		}
		return s.DueJobs().Finish(ctx, string(j))
	case err != nil:
		return err
	case more:
		return s.DueJobs().Schedule(ctx, string(j), s.Store.Now())
	}
	if finding, raceIDs := rec.weigh(history, size); finding.Suspicious {
		if err := s.Flag(ctx, id, finding.Words(), raceIDs); err != nil {
			return err
		}
	}
	return s.DueJobs().Finish(ctx, string(j))
}

// catchUp stores figures for the runs of a history that have none, for one turn, and reports whether more are left.
func (s *Service) catchUp(ctx context.Context, playerID string, history []stats.Outcome) (rec record, more bool, err error) {
	if rec.Runs, err = s.Figures(ctx, playerID); err != nil {
		return rec, false, err
	}
	var fresh []Figures
	began := time.Now()
	for _, o := range history {
		if _, found := rec.find(o.RaceID); found || !unseen(o.Unranked) {
			continue
		}
		if len(fresh) > 0 && time.Since(began) > turn {
			more = true
			break
		}
		run, err := s.readRun(ctx, o.RaceID, playerID)
		if err != nil {
			return rec, false, err
		}
		if run != nil {
			fresh = append(fresh, Figures{o.RaceID, s.judge(ctx, run)})
		}
	}
	if err := ctx.Err(); err != nil || len(fresh) == 0 {
		return rec, false, err
	}
	rec, _, err = s.records.Update(ctx, playerID, func(rec *record, _ bool) error { return s.merge(ctx, playerID, rec, fresh) })
	return rec, more, err
}

// merge leaves in rec the figures, old or fresh, of the player's latest races. It reads their history
// again, so as not to drop what another node has stored for a newer one.
func (s *Service) merge(ctx context.Context, playerID string, rec *record, fresh []Figures) error {
	history, _, err := s.Stats.History(ctx, playerID, 0, evidence.Window)
	all := record{slices.Concat(rec.Runs, fresh)}
	rec.Runs = []Figures{}
	for _, o := range history {
		if figures, found := all.find(o.RaceID); found {
			rec.Runs = append(rec.Runs, figures)
		}
	}
	return err
}

// judge returns the figures for as much of a run as there is time for.
func (s *Service) judge(ctx context.Context, run *match.Run) evidence.Run {
	ctx, cancel := context.WithTimeout(ctx, runTime)
	defer cancel()
	figures, _ := evidence.Judge(ctx, run, s.Solve) // it fails only with its context
	return figures
}

// raceLog saves reading a log again for each of a race's racers, whose jobs fall due together.
type raceLog struct {
	raceID string
	log    *referee.Log
}

// readRun returns a player's run in a race, or nil if its moves are gone or too many.
func (s *Service) readRun(ctx context.Context, raceID, playerID string) (*match.Run, error) {
	if s.lastLog.raceID != raceID {
		log, err := s.readLog(ctx, raceID)
		if err != nil {
			return nil, err
		}
		s.lastLog = raceLog{raceID, log}
	}
	if s.lastLog.log == nil {
		return nil, nil
	}
	return s.lastLog.log.Run(playerID), nil
}

func (s *Service) readLog(ctx context.Context, raceID string) (*referee.Log, error) {
	results, err := s.Referee.Results(ctx, []string{raceID})
	if err != nil || len(results) == 0 {
		return nil, err
	}
	actions := 0
	for _, standing := range results[0].Standings {
		actions += standing.Moves
	}
	if actions > maxActions {
		return nil, nil
	}
	return s.Referee.ReadLog(ctx, results[0])
}
