package server

import (
	"context"
	"slices"

	"github.com/impatience-race/impatience/internal/moderation/actions"
	"github.com/impatience-race/impatience/internal/moderation/reports"
	"github.com/impatience-race/impatience/match"
)

// changesNothing reports whether things are already as an action would leave them. It
// says no if they cannot be read, and leaves the action to report why.
func (s *Server) changesNothing(ctx context.Context, e actions.Entry) bool {
	switch e.Action {
	case actions.RemoveResult, actions.RestoreResult:
		result, err := s.Moderation.Referee.Result(ctx, e.RaceID)
		return err == nil && !slices.ContainsFunc(result.Standings, func(run match.Standing) bool {
			return (e.PlayerID == "" || run.ID == e.PlayerID) && run.Removed != (e.Action == actions.RemoveResult)
		})
	case actions.HideCup, actions.ShowCup:
		cup, err := s.Cups.Get(ctx, e.CupID)
		return err == nil && cup.Hidden == (e.Action == actions.HideCup)
	case actions.Ban, actions.Unban:
		account, err := s.Players.Get(ctx, e.PlayerID)
		return err == nil && account.Banned == (e.Action == actions.Ban)
	case actions.TakeOffBoards, actions.PutOnBoards:
		account, err := s.Players.Get(ctx, e.PlayerID)
		return err == nil && account.OffBoards == (e.Action == actions.TakeOffBoards)
	case actions.FreeName:
		account, err := s.Players.Get(ctx, e.PlayerID)
		return err == nil && !account.NameLocked()
	case actions.AddModerator, actions.RemoveModerator:
		moderates, err := s.Moderation.Moderators.Has(ctx, e.PlayerID)
		return err == nil && moderates == (e.Action == actions.AddModerator)
	case actions.Dismiss:
		about, err := s.Moderation.Reports.About(ctx, e.PlayerID)
		return err == nil && !slices.ContainsFunc(about, reports.Report.Open)
	case actions.Reopen:
		about, err := s.Moderation.Reports.About(ctx, e.PlayerID)
		return err == nil && !slices.ContainsFunc(about, reports.Report.CanReopen)
	}
	return false
}
