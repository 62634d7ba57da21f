package server

import (
	"context"
	"net/http"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/server/livetopic"
)

// friendEndpoints returns the routes of friends, blocks and the inbox.
func (s *Server) friendEndpoints() map[string]endpoint {
	return map[string]endpoint{
		"GET /api/v1/me/friends":               s.asPlayer(s.listFriends),
		"PUT /api/v1/me/friends/{playerId}":    s.asPlayer(s.askFriend),
		"DELETE /api/v1/me/friends/{playerId}": s.asPlayer(actOn("playerId", s.Social.Friends.End)),
		"GET /api/v1/me/blocks":                s.asPlayer(s.listBlocks),
		"PUT /api/v1/me/blocks/{playerId}":     s.asPlayer(actOn("playerId", s.block)),
		"DELETE /api/v1/me/blocks/{playerId}":  s.asPlayer(actOn("playerId", s.Social.Friends.Unblock)),
		"POST /api/v1/invitations":             s.asPlayer(s.invite),
		"GET /api/v1/me/inbox":                 s.asPlayer(s.getInbox),
		"DELETE /api/v1/me/inbox/{id}":         s.asPlayer(actOn("id", s.Social.Inbox.Dismiss)),
	}
}

// playerEndpoint is an endpoint that is told who is asking.
type playerEndpoint func(http.ResponseWriter, *http.Request, player.Player) error

func (s *Server) asPlayer(e playerEndpoint) endpoint {
	return func(w http.ResponseWriter, r *http.Request) error {
		account, err := s.requireUnbanned(r)
		if err != nil {
			return err
		}
		return e(w, r, account.Player)
	}
}

// actOn makes an endpoint, with no body either way, of an action on what a part of the path names.
func actOn(wildcard string, act func(ctx context.Context, playerID, id string) error) playerEndpoint {
	return func(w http.ResponseWriter, r *http.Request, me player.Player) error {
		if err := act(r.Context(), me.ID, r.PathValue(wildcard)); err != nil {
			return err
		}
		w.WriteHeader(http.StatusNoContent)
		return nil
	}
}

func (s *Server) listFriends(w http.ResponseWriter, r *http.Request, me player.Player) error {
	rows, err := s.Social.List(r.Context(), me.ID)
	if err != nil {
		return err
	}
	link := s.shareURL(r, "friends", "add", me.ID)
	return respond(w, http.StatusOK, object{"friends": wire.Each(rows, wire.NewFriend), "link": link})
}

// friendsSource is the live form of listFriends.
func (s *Server) friendsSource(who caller) (livetopic.Source, error) {
	me, err := who()
	return livetopic.Source{
		Key:       "friends " + me.ID,
		Paced:     true,
		Subscribe: func(changed func()) func() { return s.Social.Sessions.OnChange(me.ID, changed) },
		Read: func(ctx context.Context) ([]byte, error) {
			rows, err := s.Social.List(ctx, me.ID)
			return wire.FriendsMessage(rows), err
		},
	}, err
}

func (s *Server) askFriend(w http.ResponseWriter, r *http.Request, me player.Player) error {
	if err := s.playerLimits.allow(me.ID, newRequests); err != nil {
		return err
	}
	row, err := s.Social.Ask(r.Context(), me.ID, r.PathValue("playerId"))
	if err != nil {
		return err
	}
	return respond(w, http.StatusOK, object{"friend": wire.NewFriend(row)})
}

func (s *Server) listBlocks(w http.ResponseWriter, r *http.Request, me player.Player) error {
	blocks, err := s.Social.Friends.Blocks(r.Context(), me.ID)
	if err != nil {
		return err
	}
	return respond(w, http.StatusOK, object{"blocks": wire.Each(blocks, wire.NewBlock)})
}

func (s *Server) block(ctx context.Context, playerID, otherID string) error {
	if err := s.playerLimits.allow(playerID, newBlocks); err != nil {
		return err
	}
	return s.Social.Friends.Block(ctx, playerID, otherID)
}

// addFriendsData adds a player's friends, blocks and inbox to their download.
func (s *Server) addFriendsData(ctx context.Context, playerID string, data object) error {
	rows, err := s.Social.List(ctx, playerID)
	if err != nil {
		return err
	}
	for i := range rows {
		rows[i].Online = false // it is not the player's own, and the banned can download too
	}
	blocks, err := s.Social.Friends.Blocks(ctx, playerID)
	if err != nil {
		return err
	}
	inbox, err := s.readInbox(ctx, playerID)
	data["friends"] = wire.Each(rows, wire.NewFriend)
	data["blocks"] = wire.Each(blocks, wire.NewBlock)
	data["inbox"] = inbox.Items
	return err
}
