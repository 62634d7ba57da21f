package moderation

import (
	"context"

	"github.com/impatience-race/impatience/internal/moderation/actions"
	"github.com/impatience-race/impatience/internal/moderation/moderators"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

// Ban stops a player from playing and takes them off the boards, or undoes that.
func (s *Service) Ban(ctx context.Context, playerID string, banned bool) error {
	moderates, err := s.Moderators.Has(ctx, playerID)
	if err != nil {
		return err
	}
	if banned && moderates {
		return refusal.New(refusal.WrongPhase, "That player is a moderator. Remove them as one first.")
	}
	return s.restrict(ctx, playerID, func() error {
		if err := s.Players.Ban(ctx, playerID, banned); err != nil {
			return err
		}
		return s.Social.AnnounceBan(ctx, playerID)
	})
}

// SetOffBoards takes a player off the boards and lets them go on playing, or undoes that.
func (s *Service) SetOffBoards(ctx context.Context, playerID string, off bool) error {
	return s.restrict(ctx, playerID, func() error { return s.Players.SetOffBoards(ctx, playerID, off) })
}

// restrict makes a change to an account, and begins to bring the boards into line with it.
// It sweeps them even if nothing has changed, so that asking again mends any that are wrong.
func (s *Service) restrict(ctx context.Context, playerID string, change func() error) error {
	j, err := s.newJob(ctx, playerID)
	if err != nil {
		return err
	}
	if err := change(); err != nil {
		return err
	}
	account, err := s.Players.Get(ctx, playerID)
	if err != nil {
		return err
	}
	if err := s.Stats.Ban(ctx, playerID, account.Unlisted()); err != nil {
		return err
	}
	return s.work(ctx, j, 0)
}

// Rename gives a player a name that they cannot change, and takes the old one out of their cups.
func (s *Service) Rename(ctx context.Context, playerID, name string) error {
	j, err := s.newJob(ctx, playerID)
	if err != nil {
		return err
	}
	if err := s.Players.ForceName(ctx, playerID, name); err != nil {
		return err
	}
	return s.work(ctx, j, 0)
}

// DeletePlayer erases all that is kept about a player.
func (s *Service) DeletePlayer(ctx context.Context, playerID string) error {
	j, err := s.newJob(ctx, playerID)
	if err != nil {
		return err
	}
	if err := s.Players.Delete(ctx, playerID); err != nil {
		return err
	}
	// They can no longer ask again, and need not: the job outlives a failure.
	s.Telemetry.Failure("cannot erase a deleted player yet", s.work(ctx, j, 0), "player", playerID)
	return nil
}

// SetModerator makes a player a moderator, or an ordinary player again.
func (s *Service) SetModerator(ctx context.Context, playerID string, moderator bool) error {
	account, err := s.Players.Get(ctx, playerID)
	switch {
	case err != nil:
		return err
	case !moderator:
		return s.Moderators.Remove(ctx, playerID)
	case account.Banned:
		return refusal.New(refusal.WrongPhase, "That player is banned. Lift the ban first.")
	}
	return s.Moderators.Add(ctx, playerID)
}

// NewLink gives the operator a link that makes its opener a moderator, and logs that.
func (s *Service) NewLink(ctx context.Context) (moderators.Link, error) {
	if err := s.Log.Add(ctx, actions.Entry{Action: actions.NewLink}); err != nil {
		return moderators.Link{}, err
	}
	return s.Moderators.NewLink(ctx)
}
