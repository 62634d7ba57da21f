package lobby

import (
	"context"
	"slices"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
	"github.com/impatience-race/impatience/match"
)

// RaceGhost opens a race against the ghost of one racer's run in a finished race.
func (s *Service) RaceGhost(ctx context.Context, p player.Player, raceID, racerID string) (wire.Room, error) {
	race, run, err := s.replays.GetRun(ctx, raceID, racerID, p.ID)
	if err != nil {
		return wire.Room{}, err
	}
	if err := race.CheckOpen(); err != nil {
		return wire.Room{}, err
	}
	if race.Spec.Mode == match.ModePractice {
		return wire.Room{}, refusal.New(refusal.BadRequest, "Practice leaves no ghost to race.")
	}
	ghost := match.Ghost{RaceID: race.Spec.ID, Racer: run.Racer, State: run.State, BestLeft: run.BestLeft, Time: run.Time}
	return s.rerun(ctx, p, race.Spec, match.Format{Mode: match.ModeGhost, Ghost: ghost})
}

// Practise opens the position that one racer of a finished race had reached after seq moves.
func (s *Service) Practise(ctx context.Context, p player.Player, raceID, racerID string, seq int) (wire.Room, error) {
	race, _, err := s.replays.GetRun(ctx, raceID, racerID, p.ID)
	if err != nil {
		return wire.Room{}, err
	}
	log, err := s.replays.RequireLog(ctx, race)
	if err != nil {
		return wire.Room{}, err
	}
	var whole *match.Run
	if err := log.UseRun(ctx, racerID, func(run *match.Run) { whole = run }); err != nil {
		return wire.Room{}, err
	}
	if seq < 0 || seq > whole.Seq() {
		return wire.Room{}, refusal.New(refusal.BadRequest, `"seq" must be from 0 to %d, the length of that run.`, whole.Seq())
	}
	run := whole.At(seq)
	if run.State() == match.Cleared {
		return wire.Room{}, refusal.New(refusal.BadRequest, "There are no cards left to play at that point.")
	}
	return s.rerun(ctx, p, race.Spec, match.Format{Mode: match.ModePractice, From: slices.Concat(race.Spec.From, run.Line())})
}

// rerun opens a room for one on the deal of an earlier race.
func (s *Service) rerun(ctx context.Context, p player.Player, spec match.Spec, format match.Format) (wire.Room, error) {
	settings := rooms.DefaultSettings(spec.Game(), false)
	settings.Deal = rooms.Deal{Code: spec.DealCode, Difficulty: spec.Difficulty, Lost: spec.Lost}
	if spec.Sealed() {
		format.Day, format.Cup = spec.Day, spec.Cup // it stays sealed
	}
	room, err := s.openSolo(ctx, p, settings, format)
	if err != nil {
		return wire.Room{}, err
	}
	return s.show(room, s.admitSoloRace(ctx, room))
}
