package server

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/server/site"
)

func (s *Server) addCupPages(mux *http.ServeMux) {
	for pattern, p := range map[string]site.Page{
		"/cups":           {Title: "Cups", Description: "Several races with one table, live or at any time."},
		"/cups/new":       {Title: "Make a cup"},
		"/cups/{id}/edit": {Title: "Edit a cup"},
	} {
		mux.HandleFunc("GET "+pattern, func(w http.ResponseWriter, r *http.Request) { s.page(w, r, p) })
	}
	mux.HandleFunc("GET /cups/{id}", s.previewed(s.previewCup))
	mux.HandleFunc("GET /series/{id}/season", s.previewed(s.previewSeason))
	mux.HandleFunc("GET /series/{id}", s.followSeries)
}

// followSeries leads to the current cup of a series. If that cannot be found it leads to the
// first, which has the series' id, and whose page says what is wrong.
func (s *Server) followSeries(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), requestTimeout)
	defer cancel()
	id, err := s.Cups.Current(ctx, r.PathValue("id"))
	if err != nil {
		id = r.PathValue("id")
	}
	w.Header().Set("Cache-Control", "no-store")
	http.Redirect(w, r, "/cups/"+url.PathEscape(id), http.StatusFound)
}

func (s *Server) previewSeason(r *http.Request) (site.Page, error) {
	c, err := s.Cups.Get(r.Context(), r.PathValue("id"))
	return site.Page{Title: c.Title + ": the season", Description: "Every cup of the season, added up."}, err
}

func (s *Server) previewCup(r *http.Request) (site.Page, error) {
	c, err := s.Cups.Get(r.Context(), r.PathValue("id"))
	if err != nil {
		return site.Page{}, err
	}
	page := site.Page{Title: c.Title, Description: describeRounds(c) + " " + describeState(c)}
	if c.Duel && c.Organiser != nil {
		page.Title = "A duel with " + c.Organiser.Name
	}
	if c.Description != nil {
		page.Description += " " + strings.Join(strings.Fields(*c.Description), " ")
	}
	return page, nil
}

func describeRounds(c wire.Cup) string {
	games := wire.Each(c.Rounds, func(r wire.CupRound) string { return gameName(r.Game) })
	slices.Sort(games)
	games = slices.Compact(games)
	played := strings.Join(games, " and ")
	if len(games) > 2 {
		played = fmt.Sprintf("%d solitaire games", len(games))
	}
	if len(c.Rounds) == 1 {
		return fmt.Sprintf("One round of %s.", played)
	}
	return fmt.Sprintf("%d rounds of %s.", len(c.Rounds), played)
}

func describeState(c wire.Cup) string {
	zone := time.UTC
	if c.TimeZone != nil {
		zone = player.Account{TimeZone: *c.TimeZone}.Zone()
	}
	spell := func(millis *int64) string {
		return time.UnixMilli(*millis).In(zone).Format("Monday 2 January at 15:04 MST")
	}
	switch {
	case c.State == "cancelled":
		return "Cancelled."
	case len(c.Winners) > 0:
		return "Won by " + strings.Join(wire.Each(c.Winners, func(p player.Player) string { return p.Name }), " and ") + "."
	case c.State == "finished":
		return "Finished."
	case c.State == "running" && c.EndsAt != nil:
		return "Play at any time until " + spell(c.EndsAt) + "."
	case c.State == "running":
		return "Live now."
	case c.StartsAt != nil:
		return "Starts on " + spell(c.StartsAt) + "."
	}
	return "Starts when the host says."
}
