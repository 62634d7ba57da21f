package server

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/server/site"
	"github.com/impatience-race/impatience/match"
)

// previewTimeout keeps a slow store from holding up a page for its title's sake.
const previewTimeout = time.Second

func (s *Server) addPages(mux *http.ServeMux) {
	assets := site.Assets(s.site())
	mux.Handle("GET /assets/", assets)
	plain := map[string]site.Page{
		"/{$}":                         {},
		"/admin":                       {Title: "Moderation"},
		"/admin/players":               {Title: "Moderation"},
		"/admin/players/{id}":          {Title: "Moderation"},
		"/admin/bans":                  {Title: "Moderation"},
		"/admin/moderators":            {Title: "Moderation"},
		"/admin/log":                   {Title: "Moderation"},
		"/daily":                       {Title: "The daily deal", Description: "One deal for everyone, and one attempt each."},
		"/leaderboards":                {Title: "Leaderboards"},
		"/leaderboards/{game}/{board}": {Title: "Leaderboards"},
		"/how-to-play":                 {Title: "How to play"},
		"/how-to-play/{game}":          {Title: "How to play"},
		"/friends":                     {Title: "Friends"},
		"/recover":                     {Title: "Sign in with a recovery code"},
	}
	if s.config.Brand.About != nil {
		plain["/about"] = site.Page{Title: "About", Description: "House rules, and whom to contact."}
	}
	for pattern, p := range plain {
		mux.HandleFunc("GET "+pattern, func(w http.ResponseWriter, r *http.Request) { s.page(w, r, p) })
	}
	mux.HandleFunc("GET /r/{code}", s.previewed(s.previewRoom("Race")))
	mux.HandleFunc("GET /watch/{code}", s.previewed(s.previewRoom("Watch")))
	mux.HandleFunc("GET /screen/{id}", s.previewed(s.previewScreen))
	mux.HandleFunc("GET /players/{id}", s.previewed(s.previewPlayer))
	mux.HandleFunc("GET /friends/add/{id}", s.previewed(s.previewFriendLink))
	mux.HandleFunc("GET /races/{id}", s.previewed(s.previewRace))
	mux.HandleFunc("GET /challenge/{id}/{playerId}", s.previewed(s.previewChallenge))
	s.addCupPages(mux)
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		switch bare, slashed := strings.CutSuffix(r.URL.Path, "/"); {
		case slashed && bare != "":
			redirect(w, r, path.Clean(bare))
		case path.Dir(r.URL.Path) == "/" && path.Ext(r.URL.Path) != "":
			assets.ServeHTTP(w, r)
		default:
			s.page(w, r, site.Page{Status: http.StatusNotFound})
		}
	})
}

// redirect sends a request, with its query, to the proper spelling of its path.
func redirect(w http.ResponseWriter, r *http.Request, to string) {
	http.Redirect(w, r, (&url.URL{Path: to, RawQuery: r.URL.RawQuery}).String(), http.StatusPermanentRedirect)
}

func (s *Server) site() site.Site { return site.Site{Root: s.config.root(), Brand: s.config.Brand} }

func (s *Server) page(w http.ResponseWriter, r *http.Request, p site.Page) {
	link := s.siteURL(r).JoinPath(r.URL.Path)
	link.RawQuery = r.URL.RawQuery // some sites link to this in place of the address that was shared
	p.Site, p.URL, p.Private = s.site(), link.String(), s.isPrivate()
	if p.Private {
		p.Description = privateDescription
	}
	p.ServeHTTP(w, r)
}

// preview returns what a shared link to a page unfurls as.
type preview func(*http.Request) (site.Page, error)

// previewed serves the client whatever becomes of the preview. A private site has none.
func (s *Server) previewed(preview preview) http.HandlerFunc {
	if s.isPrivate() {
		preview = func(*http.Request) (site.Page, error) { return site.Page{}, nil }
	}
	return func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), previewTimeout)
		defer cancel()
		p, err := preview(r.WithContext(ctx))
		if err != nil {
			p = site.Page{}
		}
		if refusal.CodeOf(err) == refusal.NotFound {
			p.Status = http.StatusNotFound
		}
		s.page(w, r, p)
	}
}

func gameName(id string) string {
	if game, err := engine.GameByID(id); err == nil {
		return game.Name()
	}
	return id
}

func (s *Server) previewRoom(verb string) preview {
	return func(r *http.Request) (site.Page, error) {
		room, err := s.roomOf(r)
		if err != nil {
			return site.Page{}, err
		}
		game := gameName(room.Game)
		title := verb + " " + game
		for _, m := range room.Members {
			if room.HostID != nil && m.PlayerID == *room.HostID {
				title = fmt.Sprintf("%s %s at %s", verb, m.Name, game)
			}
		}
		if room.Title != nil {
			title = *room.Title
		}
		return site.Page{
			Title:       title,
			Description: fmt.Sprintf("Room %s: everyone gets the same deal of %s, and the first to clear it wins. No sign-up.", room.Code, game),
		}, nil
	}
}

func (s *Server) previewPlayer(r *http.Request) (site.Page, error) {
	account, err := s.Players.Get(r.Context(), r.PathValue("id"))
	return site.Page{Title: account.Public().Name, Description: "Ratings, best times and races."}, err
}

func (s *Server) previewFriendLink(r *http.Request) (site.Page, error) {
	account, err := s.Players.Get(r.Context(), r.PathValue("id"))
	return site.Page{
		Title:       fmt.Sprintf("Add %s as a friend", account.Public().Name),
		Description: "Friends see when each other is online, and invite each other to race.",
	}, err
}

func (s *Server) previewRace(r *http.Request) (site.Page, error) {
	race, err := s.Replays.Get(r.Context(), r.PathValue("id"), "")
	if err != nil {
		return site.Page{}, err
	}
	first := slices.MinFunc(race.Standings, func(a, b match.Standing) int { return a.Place - b.Place })
	return site.Page{
		Title:       fmt.Sprintf("%s at %s", first.Name, gameName(race.Spec.Game())),
		Description: "Replay the race, and see where it was won and lost.",
	}, nil
}

func (s *Server) previewChallenge(r *http.Request) (site.Page, error) {
	race, run, err := s.runOf(r, r.PathValue("id"), r.PathValue("playerId"))
	if err != nil {
		return site.Page{}, err
	}
	feat := fmt.Sprintf("got down to %d cards", run.BestLeft)
	if run.State == match.Cleared {
		feat = fmt.Sprintf("cleared it in %.1f seconds", run.Time.Truncate(time.Second/10).Seconds())
	}
	if run.Aids > 0 {
		feat += ", aided by a hint or rescue"
	}
	if run.TooFast() {
		feat += ", too fast to be ranked"
	}
	return site.Page{
		Title:       fmt.Sprintf("Can you beat %s at %s?", run.Name, gameName(race.Spec.Game())),
		Description: fmt.Sprintf("%s %s. Race their ghost on the same deal, whenever you like.", run.Name, feat),
	}, nil
}
