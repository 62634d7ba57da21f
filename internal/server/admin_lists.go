package server

import (
	"context"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/player/usertext"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
)

const maxQuery = 400 // bytes

var playerIDPattern = regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)

// people is some players as moderators see them: under their own names, even if banned.
type people struct {
	accounts   map[string]player.Account
	deleted    []string
	moderators []string
}

// lookUp ignores empty and repeated ids.
func (s *Server) lookUp(ctx context.Context, ids []string) (known people, err error) {
	ids = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(ids))), func(id string) bool { return id == "" })
	if known.accounts, known.deleted, err = s.Players.Lookup(ctx, ids); err == nil {
		known.moderators, err = s.Moderation.Moderators.All(ctx)
	}
	return known, err
}

// player returns nil for the empty id, which stands for the operator or the server.
func (p people) player(id string) *player.Player {
	if id == "" {
		return nil
	}
	if account, found := p.accounts[id]; found {
		return &account.Player
	}
	return &player.Player{ID: id, Name: usertext.DeletedName}
}

func (p people) show(a player.Account) wire.Account {
	return wire.NewAccount(a, slices.Contains(p.moderators, a.ID))
}

// showAll leaves out those who have no account.
func (p people) showAll(ids []string) []wire.Account {
	shown := []wire.Account{}
	for _, id := range ids {
		if account, found := p.accounts[id]; found {
			shown = append(shown, p.show(account))
		}
	}
	return shown
}

func (s *Server) searchPlayers(w http.ResponseWriter, r *http.Request, _ string) error {
	text := r.URL.Query().Get("q")
	if len(text) > maxQuery {
		return refusal.New(refusal.BadRequest, `"q" can take up to %d bytes.`, maxQuery)
	}
	// The last one, since a link to a run has the race's id before the player's.
	ids := playerIDPattern.FindAllString(strings.ToLower(text), -1)
	if len(ids) == 0 {
		return s.respondWithList(w, r, player.Everyone, text)
	}
	ids = ids[len(ids)-1:]
	known, err := s.lookUp(r.Context(), ids)
	if err != nil {
		return err
	}
	return respond(w, http.StatusOK, object{"players": known.showAll(ids), "nextCursor": nil})
}

func (s *Server) listBans(w http.ResponseWriter, r *http.Request, _ string) error {
	return s.respondWithList(w, r, player.Restricted, "")
}

func (s *Server) respondWithList(w http.ResponseWriter, r *http.Request, list player.List, text string) error {
	p, err := parsePage(r.URL.Query())
	if err != nil {
		return err
	}
	found, err := s.Players.Search(r.Context(), list, text, p.from, p.limit)
	if err != nil {
		return err
	}
	known, err := s.lookUp(r.Context(), nil)
	if err != nil {
		return err
	}
	var next *string
	if found.Next > 0 {
		next = new(strconv.Itoa(found.Next))
	}
	return respond(w, http.StatusOK, object{"players": wire.Each(found.Accounts, known.show), "nextCursor": next})
}

func (s *Server) listModerators(w http.ResponseWriter, r *http.Request, _ string) error {
	ids, err := s.Moderation.Moderators.All(r.Context())
	if err != nil {
		return err
	}
	known, err := s.lookUp(r.Context(), ids)
	if err != nil {
		return err
	}
	return respond(w, http.StatusOK, object{"players": known.showAll(ids)})
}

func (s *Server) getSummary(w http.ResponseWriter, r *http.Request, _ string) error {
	n, err := s.Moderation.Summary(r.Context())
	if err != nil {
		return err
	}
	if n.Backup, err = s.Backups.Status(r.Context()); err != nil {
		return err
	}
	return respond(w, http.StatusOK, n)
}
