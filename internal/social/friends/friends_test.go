package friends_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/social/friends"
)

func TestAFriendshipTakesBothAndEitherEndsIt(t *testing.T) {
	onBothStores(t, func(s *site) {
		ctx, ann, bo := s.t.Context(), s.player(), s.player()
		for _, step := range []struct {
			what string
			do   func() error
			want string
		}{
			{"asked", func() error { return s.ask(ann, bo) }, "sent/received"},
			{"withdrawn", func() error { return s.End(ctx, ann, bo) }, "/"},
			{"asked back", func() error { return s.ask(bo, ann) }, "received/sent"},
			{"declined", func() error { return s.End(ctx, ann, bo) }, "/"},
			{"asked anew", func() error { return s.ask(ann, bo) }, "sent/received"},
			{"accepted", func() error { return s.ask(bo, ann) }, "friends/friends"},
			{"ended", func() error { return s.End(ctx, bo, ann) }, "/"},
		} {
			s.check(errors.Join(step.do(), step.do()))
			s.equal(step.what+" twice", s.states(ann, bo), step.want)
		}
	})
}

func TestOnlyAnotherPlayerCanBeAskedOrBlocked(t *testing.T) {
	inFakeTime(t, func(s *site) {
		ctx, ann, banned := s.t.Context(), s.player(), s.player()
		s.check(s.players.Ban(ctx, banned, true))
		for id, want := range map[string]refusal.Code{
			ann: refusal.BadRequest, banned: refusal.NotFound, uuid.NewString(): refusal.NotFound, "{é}": refusal.NotFound,
		} {
			s.refused("asking "+id, s.ask(ann, id), want)
			s.refused("blocking "+id, s.Block(ctx, ann, id), want)
		}
		s.equal("what is stored", s.traces(ann), []string(nil))
	})
}

func TestAskingEachOtherAtOnceMakesFriends(t *testing.T) {
	onBothStores(t, func(s *site) {
		ann := s.player()
		var others []string
		var g errgroup.Group
		for range 8 {
			other := s.player()
			others = append(others, other)
			g.Go(func() error { return s.ask(ann, other) })
			g.Go(func() error { return s.ask(other, ann) })
		}
		s.check(g.Wait())
		for _, other := range others {
			s.equal("the two", s.states(ann, other), "friends/friends")
		}
	})
}

func TestANodeMayDieAtAnyWrite(t *testing.T) {
	inFakeTime(t, func(s *site) {
		ctx := s.t.Context()
		strangers := func(string, string) {}
		asked := func(a, b string) { s.check(s.ask(b, a)) }
		blocked := func(a, b string) { s.check(errors.Join(s.Block(ctx, a, b), s.ask(b, a))) }
		for what, c := range map[string]struct {
			before func(a, b string)
			do     func(a, b string) error
			states []string // before and after
		}{
			"asking":     {strangers, s.ask, []string{"/", "sent/received"}},
			"accepting":  {asked, s.ask, []string{"received/sent", "friends/friends"}},
			"ending":     {s.befriend, func(a, b string) error { return s.End(ctx, a, b) }, []string{"friends/friends", "/"}},
			"blocking":   {s.befriend, func(a, b string) error { return s.Block(ctx, a, b) }, []string{"friends/friends", "/"}},
			"unblocking": {blocked, func(a, b string) error { return s.Unblock(ctx, a, b) }, []string{"/sent", "/"}},
			"forgetting": {s.befriend, func(a, _ string) error { return s.Forget(ctx, a) }, []string{"friends/friends", "/"}},
		} {
			for writes, died := int64(0), true; died; writes++ {
				a, b := s.player(), s.player()
				c.before(a, b)
				time.Sleep(2 * time.Minute)
				s.store.writesLeft.Store(writes)
				died = c.do(a, b) != nil
				s.store.writesLeft.Store(immortal)
				if got := s.states(a, b); !slices.Contains(c.states, got) {
					s.t.Errorf("%s, cut off after %d writes, left them %q", what, writes, got)
				}
				s.check(c.do(a, b))
				s.equal(what+" again", s.states(a, b), c.states[1])
			}
		}
	})
}

func TestABlockedPlayerSeesOnlyAnUnansweredRequest(t *testing.T) {
	onBothStores(t, func(s *site) {
		ctx, ann, bo, cy := s.t.Context(), s.player(), s.player(), s.player()
		apart := func(a string, others ...string) bool {
			blocks, err := s.EitherBlocks(ctx, a, others...)
			s.check(err)
			return blocks
		}
		s.befriend(ann, bo)
		s.check(s.Block(ctx, ann, bo))
		s.equal("after a block", s.states(ann, bo), "/")
		s.equal("who is kept apart", []bool{apart(ann, bo), apart(bo, cy, ann), apart(cy, ann, bo), apart(ann)}, []bool{true, true, false, false})
		s.check(s.ask(bo, ann))
		s.equal("after a blocked request", s.states(ann, bo), "/sent")
		s.refused("the blocker's request", s.ask(ann, bo), refusal.WrongPhase)

		s.check(s.Unblock(ctx, ann, bo))
		s.equal("after unblocking", s.states(ann, bo), "/")
		s.equal("kept apart", apart(ann, bo), false)
		s.befriend(bo, ann)
		s.check(s.Unblock(ctx, ann, bo))
		s.equal("after unblocking a friend", s.states(ann, bo), "friends/friends")
	})
}

func TestARequestLapsesAndAFriendshipDoesNot(t *testing.T) {
	inFakeTime(t, func(s *site) {
		ann, bo, cy := s.player(), s.player(), s.player()
		s.befriend(ann, bo)
		s.check(s.ask(ann, cy))
		time.Sleep(30*24*time.Hour + time.Second)
		s.equal("the request", s.states(ann, cy), "/")
		s.equal("the friendship", s.states(ann, bo), "friends/friends")
		s.befriend(ann, bo)
		contacts, err := s.Contacts(s.t.Context(), ann)
		s.check(err)
		s.equal("the contacts that are kept", contacts, []string{bo})
	})
}

func TestTheBannedAreHiddenUntilUnbanned(t *testing.T) {
	inFakeTime(t, func(s *site) {
		ctx, ann, bo := s.t.Context(), s.player(), s.player()
		s.befriend(ann, bo)
		s.check(s.players.Ban(ctx, bo, true))
		s.equal("while banned", s.states(ann, bo), "/friends")
		time.Sleep(time.Hour)
		s.befriend(ann, s.player())
		s.check(s.players.Ban(ctx, bo, false))
		s.equal("once unbanned", s.states(ann, bo), "friends/friends")
	})
}

func TestADeletedPlayerLeavesNoTrace(t *testing.T) {
	onBothStores(t, func(s *site) {
		ctx := s.t.Context()
		gone, friend, asked, asker, blocked, blocker := s.player(), s.player(), s.player(), s.player(), s.player(), s.player()
		s.befriend(gone, friend)
		s.check(errors.Join(s.ask(gone, asked), s.ask(asker, gone), s.Block(ctx, gone, blocked), s.Block(ctx, blocker, gone)))
		s.check(s.players.Delete(ctx, gone))
		s.check(s.Forget(ctx, gone))
		s.equal("what is left", s.traces(gone), []string(nil))
	})
}

func TestListsAreLimited(t *testing.T) {
	t.Parallel()
	for what, c := range map[string]struct {
		limit int
		add   func(s *site, ownerID, otherID string) error
	}{
		"sent":     {friends.MaxFriends, (*site).ask},
		"received": {friends.MaxReceived, func(s *site, owner, other string) error { return s.ask(other, owner) }},
		"blocks":   {friends.MaxBlocks, func(s *site, owner, other string) error { return s.Block(s.t.Context(), owner, other) }},
	} {
		t.Run(what, func(t *testing.T) {
			inFakeTime(t, func(s *site) {
				owner, last := s.player(), s.player()
				s.check(s.Fill(s.t.Context(), what, owner, c.limit-1, s.player))
				s.check(c.add(s, owner, last))
				s.check(c.add(s, owner, last))
				s.refused("one too many", c.add(s, owner, s.player()), refusal.WrongPhase)
				s.check(errors.Join(s.End(s.t.Context(), owner, last), s.Unblock(s.t.Context(), owner, last)))
				s.check(c.add(s, owner, s.player()))
			})
		})
	}
}
