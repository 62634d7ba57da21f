package solo

import (
	"context"
	"slices"

	"github.com/impatience-race/impatience/internal/lobby"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/match"
)

// Chase opens a race against the ghost of a run.
func (s *Service) Chase(ctx context.Context, p player.Player, spec match.Spec, run match.Standing) (*lobby.Room, error) {
	if spec.Mode == match.Practice {
		return nil, refusal.New(refusal.BadRequest, "Practice leaves no ghost to race.")
	}
	ghost := match.Ghost{RaceID: spec.ID, Racer: run.Racer, State: run.State, BestLeft: run.BestLeft, Time: run.Time}
	return s.rerun(ctx, p, spec, match.Format{Mode: match.Chase, Ghost: ghost})
}

// Practise opens the position that a run had reached after seq moves.
func (s *Service) Practise(ctx context.Context, p player.Player, spec match.Spec, run *match.Run, seq int) (*lobby.Room, error) {
	if seq < 0 || seq > run.Seq() {
		return nil, refusal.New(refusal.BadRequest, `"seq" must be from 0 to %d, the length of that run.`, run.Seq())
	}
	if run = run.At(seq); run.State() == match.Cleared {
		return nil, refusal.New(refusal.BadRequest, "There are no cards left to play at that point.")
	}
	return s.rerun(ctx, p, spec, match.Format{Mode: match.Practice, From: slices.Concat(spec.From, run.Line())})
}

func (s *Service) rerun(ctx context.Context, p player.Player, spec match.Spec, format match.Format) (*lobby.Room, error) {
	settings := lobby.DefaultSettings(spec.Game(), false)
	settings.Deal = lobby.Deal{Code: spec.DealCode, Difficulty: spec.Difficulty, Lost: spec.Lost}
	format.Day = spec.Day
	return s.open(ctx, p, settings, format)
}
