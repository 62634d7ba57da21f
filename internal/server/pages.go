package server

import (
	"context"
	"fmt"
	"net/http"
	"path"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/refusal"
	"github.com/impatience-race/impatience/lobby"
	"github.com/impatience-race/impatience/static"
)

// previewTimeout keeps a slow store from holding up a page for its title's sake.
const previewTimeout = time.Second

func (s *Server) addPages(mux *http.ServeMux) {
	assets := static.Assets()
	mux.Handle("GET /assets/", assets)
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) { s.page(w, r, static.Page{}) })
	mux.HandleFunc("GET /r/{code}", s.roomPage("Race"))
	mux.HandleFunc("GET /watch/{code}", s.roomPage("Watch"))
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		if path.Dir(r.URL.Path) == "/" && path.Ext(r.URL.Path) != "" {
			assets.ServeHTTP(w, r)
		} else {
			s.page(w, r, static.Page{Status: http.StatusNotFound})
		}
	})
}

func (s *Server) page(w http.ResponseWriter, r *http.Request, p static.Page) {
	p.URL = s.siteURL(r).JoinPath(r.URL.Path).String()
	p.ServeHTTP(w, r)
}

// roomPage serves the client with a preview of the room, for when its link is shared.
func (s *Server) roomPage(verb string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), previewTimeout)
		defer cancel()
		var p static.Page
		switch room, err := s.roomOf(r.WithContext(ctx)); {
		case err == nil:
			p = previewRoom(verb, room)
		case refusal.CodeOf(err) == refusal.NotFound:
			p.Status = http.StatusNotFound
		}
		s.page(w, r, p)
	}
}

func previewRoom(verb string, room *lobby.Room) static.Page {
	game, err := engine.GameByID(room.Settings.Game)
	if err != nil {
		return static.Page{}
	}
	title := room.Settings.Title
	switch host := room.Member(room.HostID); {
	case title != "":
	case host != nil:
		title = fmt.Sprintf("%s %s at %s", verb, host.Name, game.Name())
	default:
		title = fmt.Sprintf("%s %s", verb, game.Name())
	}
	return static.Page{
		Title:       title,
		Description: fmt.Sprintf("Room %s: everyone gets the same deal of %s, and the first to clear it wins. No sign-up.", room.Code, game.Name()),
	}
}
