package player

import (
	"context"
	"time"

	"github.com/impatience-race/impatience/internal/player/usertext"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

var errNameLocked = refusal.New(refusal.Forbidden, "A moderator chose this name, and only a moderator can let you change it.")

// Unlisted reports whether the player is kept off the boards, by a ban or otherwise.
func (a Account) Unlisted() bool { return a.Banned || a.OffBoards }

// NameLocked reports whether the player's name was forced on them, and has not been freed.
func (a Account) NameLocked() bool { return !a.NameForcedAt.IsZero() }

// ForbiddenName returns the name that a moderator has replaced, until they free the player's name, or "".
func (a Account) ForbiddenName() string {
	if !a.NameLocked() || a.FormerName == a.Name {
		return ""
	}
	return a.FormerName
}

// SetOffBoards keeps a player off the boards while they go on playing, or stops doing so.
func (s *Service) SetOffBoards(ctx context.Context, id string, off bool) error {
	_, err := s.update(ctx, id, func(rec *record) error { rec.OffBoards = off; return nil })
	return err
}

// ForceName gives a player a name that they cannot change until [Service.FreeName].
func (s *Service) ForceName(ctx context.Context, id, typed string) error {
	name, err := usertext.Name(typed)
	if err != nil {
		return err
	}
	return s.rename(ctx, id, func(rec *record) {
		if rec.FormerName == "" {
			rec.FormerName = rec.Name
		}
		rec.Name, rec.NameForcedAt = name, s.store.Now()
	})
}

// FreeName lets a player choose their name again. With revert, it also gives them back the last one that they chose.
func (s *Service) FreeName(ctx context.Context, id string, revert bool) error {
	return s.rename(ctx, id, func(rec *record) {
		rec.NameForcedAt = time.Time{}
		if revert && rec.FormerName != "" {
			rec.Name, rec.FormerName = rec.FormerName, ""
		}
	})
}

func (s *Service) rename(ctx context.Context, id string, change func(*record)) error {
	_, err := s.update(ctx, id, func(rec *record) error { change(rec); return nil })
	if err == nil {
		s.announceRename(ctx, id)
		s.announceTakedown(ctx, id)
	}
	return err
}

// chooseName is a player naming themselves.
func (rec *record) chooseName(typed string) error {
	name, err := usertext.Name(typed)
	switch {
	case err != nil || name == rec.Name:
		return err
	case !rec.NameForcedAt.IsZero():
		return errNameLocked
	}
	rec.Name, rec.FormerName = name, ""
	return nil
}
