package server

import (
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/outbox"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/screen"
	"github.com/impatience-race/impatience/internal/server/livetopic"
	"github.com/impatience-race/impatience/internal/server/site"
	"github.com/impatience-race/impatience/lobby"
	"github.com/impatience-race/impatience/match"
)

// screenRows is as much of a table as fits a screen.
const screenRows = 100

func (s *Server) screenEndpoints() map[string]endpoint {
	return map[string]endpoint{
		"POST /api/v1/rooms/{code}/screen": s.openRoomScreen,
		"POST /api/v1/cups/{id}/screen": func(w http.ResponseWriter, r *http.Request) error {
			return s.openCupScreen(w, r, r.PathValue("id"))
		},
		"GET /api/v1/screens/{id}":        s.getScreen,
		"GET /api/v1/screens/{id}/ws":     s.screenSocket,
		"GET /api/v1/screens/{id}/qr.svg": s.getScreenQR,
	}
}

// openRoomScreen gives the link to anyone who has the code, since they could watch anyway.
func (s *Server) openRoomScreen(w http.ResponseWriter, r *http.Request) error {
	room, err := s.roomOf(r)
	if err != nil {
		return err
	}
	if room.Mode != match.ModeRace {
		return refusal.New(refusal.BadRequest, "A room for one player has no big screen.")
	}
	if room.Cup != nil {
		return s.openCupScreen(w, r, room.Cup.ID)
	}
	return s.openScreen(w, r, screen.Subject{RoomCode: room.Code}, room.HostID, room.OwnerID)
}

func (s *Server) openCupScreen(w http.ResponseWriter, r *http.Request, id string) error {
	view, err := s.Cups.View(r.Context(), id, 0, 1)
	if err != nil {
		return err
	}
	var organiserID *string
	if organiser := view.Cup.Organiser; organiser != nil {
		organiserID = &organiser.ID
	}
	return s.openScreen(w, r, screen.Subject{CupID: view.Cup.ID}, organiserID)
}

// openScreen answers with a subject's link. Only one of hosts may choose whether it shows the invite.
func (s *Server) openScreen(w http.ResponseWriter, r *http.Request, subject screen.Subject, hosts ...*string) error {
	account, err := s.identify(r)
	if err != nil {
		return err
	}
	var body struct {
		ShowsInvite *bool `json:"showsInvite"`
	}
	if err := readBody(w, r, &body); err != nil {
		return err
	}
	mayEdit := account.CheckNotBanned() == nil && slices.ContainsFunc(hosts, func(id *string) bool { return id != nil && *id == account.ID })
	if body.ShowsInvite != nil && !mayEdit {
		return refusal.New(refusal.Forbidden, "Only the host can choose whether the big screen shows the invite.")
	}
	opened, err := s.Screens.Open(r.Context(), subject, body.ShowsInvite)
	if err != nil {
		return err
	}
	return respond(w, http.StatusOK, object{"id": opened.ID, "url": s.screenURL(r, opened.ID), "showsInvite": opened.ShowsInvite, "mayEdit": mayEdit})
}

func (s *Server) screenURL(r *http.Request, id string) string {
	return s.siteURL(r).JoinPath("screen", id).String()
}

// shownScreen is a screen's view, and what the view keeps from its displays.
type shownScreen struct {
	wire.ScreenView
	roomCode string // empty if there is no room
}

func (s *Server) showScreen(ctx context.Context, id string) (shownScreen, error) {
	found, err := s.Screens.Get(ctx, id)
	if err != nil {
		return shownScreen{}, err
	}
	var shown shownScreen
	invite := wire.ScreenInvite{Path: "/r/" + found.RoomCode, Code: &found.RoomCode}
	if found.CupID != "" {
		view, err := s.Cups.View(ctx, found.CupID, 0, screenRows)
		if err != nil {
			return shownScreen{}, err
		}
		shown.Cup = wire.NewScreenCup(view)
		invite = wire.ScreenInvite{Path: "/cups/" + found.CupID, Code: view.Cup.RoomCode}
	}
	if invite.Code != nil {
		shown.roomCode = *invite.Code
	}
	shown.Screen = wire.Screen{ID: found.ID, HasRoom: shown.roomCode != ""}
	if found.ShowsInvite {
		shown.Screen.Invite = &invite
	}
	return shown, nil
}

func (s *Server) getScreen(w http.ResponseWriter, r *http.Request) error {
	shown, err := s.showScreen(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	return respond(w, http.StatusOK, struct {
		wire.ScreenView
		URL string `json:"url"`
		Now int64  `json:"now"`
	}{shown.ScreenView, s.screenURL(r, shown.Screen.ID), s.Store.Now().UnixMilli()})
}

// screenSource is the live form of getScreen.
func (s *Server) screenSource(id string) livetopic.Source {
	return livetopic.Source{
		Key:       "screen " + id,
		Paced:     true,
		Subscribe: func(changed func()) func() { return s.onScreenChange(id, changed) },
		Read: func(ctx context.Context) ([]byte, error) {
			shown, err := s.showScreen(ctx, id)
			return wire.ScreenMessage(shown.ScreenView), err
		},
	}
}

// onScreenChange subscribes to a screen and its cup. One that cannot be read now is only polled.
func (s *Server) onScreenChange(id string, changed func()) (cancel func()) {
	ctx, stop := context.WithTimeout(context.Background(), time.Second)
	defer stop()
	found, err := s.Screens.Get(ctx, id)
	if err != nil {
		return func() {}
	}
	cancelScreen := s.Screens.OnChange(found.ID, changed)
	if found.CupID == "" {
		return cancelScreen
	}
	cancelCup := s.Cups.OnChange(found.CupID, changed)
	return func() {
		cancelScreen()
		cancelCup()
	}
}

// screenSocket is a room's socket for a stranger, whoever is signed in on the display.
func (s *Server) screenSocket(w http.ResponseWriter, r *http.Request) error {
	leave, err := s.admission.enter(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	defer leave()
	shown, err := s.showScreen(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	if shown.roomCode == "" {
		return refusal.New(refusal.NotFound, "This screen has no room to follow.")
	}
	return s.serveSocket(w, r, newRoomSockets, func(out *outbox.Outbox) (socketHandler, error) {
		// A browser cannot read why a handshake failed, so a room that has gone is told on the socket.
		room, err := s.Lobby.Find(r.Context(), shown.roomCode)
		if err != nil {
			return nil, err
		}
		return room.Join(r.Context(), lobby.Visitor{Screen: true}, out)
	})
}

func (s *Server) getScreenQR(w http.ResponseWriter, r *http.Request) error {
	shown, err := s.showScreen(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	if shown.Screen.Invite == nil {
		return refusal.New(refusal.Forbidden, "The host has not put the invite on this screen.")
	}
	invite, err := s.inviteFragment(r.Context())
	if err != nil {
		return err
	}
	return respondQR(w, s.siteURL(r).JoinPath(shown.Screen.Invite.Path).String()+invite)
}

// previewScreen says nothing of the subject, whose title is anyone's text.
func (s *Server) previewScreen(r *http.Request) (site.Page, error) {
	_, err := s.Screens.Get(r.Context(), r.PathValue("id"))
	return site.Page{Title: "The big screen", Description: "Watch the races and the table, live."}, err
}
