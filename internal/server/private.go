package server

import (
	"context"
	"net/http"
	"strings"

	"github.com/impatience-race/impatience/internal/moderation/moderators"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/server/joincode"
)

// openRoutes are those that a private site leaves to their own checks. Every other needs a
// player who is not banned, or the admin token.
var openRoutes = map[string]bool{
	// The ways in.
	"POST /api/v1/players":  true,
	"POST /api/v1/sessions": true,

	// The caller's own, which the banned keep.
	"GET /api/v1/me":      true,
	"DELETE /api/v1/me":   true,
	"GET /api/v1/me/data": true,

	// A big screen's id is its key. The live socket takes one in place of a player.
	"GET /api/v1/screens/{id}":        true,
	"GET /api/v1/screens/{id}/ws":     true,
	"GET /api/v1/screens/{id}/qr.svg": true,
	"GET /api/v1/live":                true,

	// The same on every site.
	"GET /api/v1/games":                true,
	"GET /api/v1/games/{game}":         true,
	"GET /api/v1/openapi.json":         true,
	"GET /api/v1/messages.schema.json": true,
	"GET /healthz":                     true,
	"GET /readyz":                      true,
	"/api/":                            true,
}

// adminRoutes is in the patterns that need a moderator, which is stricter.
const adminRoutes = " /api/v1/admin/"

var (
	errPrivate = refusal.New(refusal.Unauthorized,
		`This site is private, so this needs a player's token; POST /api/v1/players makes one, given "joinCode".`)
	errNoJoinCode    = refusal.New(refusal.Forbidden, "This site is private: a new player needs its join code, or an invite link.")
	errWrongJoinCode = refusal.New(refusal.Forbidden, "That is not this site's join code. Check it with whoever invited you.")
	errOldInvite     = refusal.New(refusal.Forbidden,
		"That invite no longer works: the join code has changed, or the link was cut short. Ask for a new link, or for the code.")
)

// privateDescription is all that a link's preview says of any page.
const privateDescription = "A private site for racing at solitaire. An invite link or the join code lets you in."

func (s *Server) isPrivate() bool { return s.joinCode != nil }

// A pass is what guard knows of a request that it has let in.
type pass struct {
	account player.Account // zero for the admin token
	invite  string
}

type passKey struct{}

func passOf(r *http.Request) pass {
	p, _ := r.Context().Value(passKey{}).(pass)
	return p
}

// guard closes a route to strangers, if the site is private and the route is not open.
func (s *Server) guard(pattern string, e endpoint) endpoint {
	if !s.isPrivate() || openRoutes[pattern] || strings.Contains(pattern, adminRoutes) {
		return e
	}
	return func(w http.ResponseWriter, r *http.Request) (err error) {
		var p pass
		if token, ok := bearerToken(r); !ok || !s.isAdminToken(token) {
			if p.account, err = s.requireUnbanned(r); err != nil {
				return err
			}
		}
		if p.invite, err = s.inviteFragment(r.Context()); err != nil {
			return err
		}
		return e(w, r.WithContext(context.WithValue(r.Context(), passKey{}, p)))
	}
}

// inviteFragment returns what lets a link's opener in, or "" if the site is public.
func (s *Server) inviteFragment(ctx context.Context) (string, error) {
	if !s.isPrivate() {
		return "", nil
	}
	return s.joinCode.Invite(ctx)
}

// shareURL returns the link to a page for the caller to send to a friend.
func (s *Server) shareURL(r *http.Request, path ...string) string {
	return s.siteURL(r).JoinPath(path...).String() + passOf(r).invite
}

// checkJoinCode returns why offered does not let a new player in, if it does not.
// Only a typed code can be guessed, so links work for an address that has run out of guesses.
func (s *Server) checkJoinCode(r *http.Request, offered string) error {
	switch {
	case !s.isPrivate():
		return nil
	case strings.TrimSpace(offered) == "":
		return errNoJoinCode
	case moderators.IsLink(offered):
		return s.Moderation.Moderators.CheckLink(r.Context(), offered)
	case joincode.IsInvite(offered):
		admitted, err := s.joinCode.Admits(r.Context(), offered)
		if err == nil && !admitted {
			return errOldInvite
		}
		return err
	}
	return s.guesses.judge(s.clientAddr(r), s.joinCode.Matches(offered))
}
