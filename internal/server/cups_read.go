package server

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"mime"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/impatience-race/impatience/internal/cup"
	"github.com/impatience-race/impatience/internal/cup/export"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/server/livetopic"
)

// wholeTable is a limit that leaves no row out. A cup's seats bound its table.
const wholeTable = math.MaxInt32

// parseTablePage is parsePage with another default limit.
func parseTablePage(query url.Values, limit int) (page, error) {
	p, err := parsePage(query)
	if query.Get("limit") == "" {
		p.limit = limit
	}
	return p, err
}

func (s *Server) getCup(w http.ResponseWriter, r *http.Request) error {
	p, err := parseTablePage(r.URL.Query(), wholeTable)
	if err != nil {
		return err
	}
	viewer, err := s.identify(r)
	if err != nil {
		return err
	}
	view, you, err := s.Cups.ViewFor(r.Context(), r.PathValue("id"), viewer.ID, p.from, p.limit)
	if err != nil {
		return err
	}
	answer := wire.CupPage{CupView: view, You: you, Now: s.Store.Now().UnixMilli(), InviteURL: s.cupURL(r, view.Cup.ID)}
	beginBulk(w).write(answer.Encode(), []byte("\n"))
	return nil
}

// cupSource is the live form of getCup, as a stranger sees it.
func (s *Server) cupSource(typedID string, query url.Values) (livetopic.Source, error) {
	id, err := cup.ParseID(typedID)
	if err != nil {
		return livetopic.Source{}, err
	}
	p, err := parseTablePage(query, maxPageSize)
	return livetopic.Source{
		Key:       fmt.Sprint("cup ", id, p),
		Paced:     true,
		Subscribe: func(changed func()) func() { return s.Cups.OnChange(id, changed) },
		Read: func(ctx context.Context) ([]byte, error) {
			view, err := s.Cups.View(ctx, id, p.from, p.limit)
			return wire.CupMessage(view), err
		},
	}, err
}

func (s *Server) getCupCSV(w http.ResponseWriter, r *http.Request) error {
	view, err := s.Cups.View(r.Context(), r.PathValue("id"), 0, wholeTable)
	if err != nil {
		return err
	}
	beginFile(w, "text/csv", view.Cup.Title, ".csv")
	_ = export.CSV(w, view) // a client that has gone needs no answer
	return nil
}

func (s *Server) getCupCalendar(w http.ResponseWriter, r *http.Request) error {
	c, err := s.Cups.Get(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	// The link has no invite, since others keep and read calendars.
	file, err := export.Calendar(c, s.config.Brand.Name, s.siteURL(r).JoinPath("cups", c.ID).String(), s.Store.Now())
	if err != nil {
		return err
	}
	beginFile(w, "text/calendar", c.Title, ".ics")
	_, _ = w.Write(file) // a client that has gone needs no answer
	return nil
}

// beginFile starts a download that is named after the words of a title.
func beginFile(w http.ResponseWriter, mediaType, title, extension string) {
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
	name := cmp.Or(strings.Join(words, "-"), "cup") + extension
	w.Header().Set("Content-Type", mediaType+"; charset=utf-8")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(answerTimeout))
}

func (s *Server) getSeason(w http.ResponseWriter, r *http.Request) error {
	p, err := parseTablePage(r.URL.Query(), maxPageSize)
	if err != nil {
		return err
	}
	number := 0
	if text := r.URL.Query().Get("season"); text != "" {
		if number, err = strconv.Atoi(text); err != nil || number < 1 {
			return refusal.New(refusal.BadRequest, `"season" must be a whole number from 1.`)
		}
	}
	season, err := s.Cups.Season(r.Context(), r.PathValue("id"), number, p.from, p.limit)
	if err != nil {
		return err
	}
	return respond(w, http.StatusOK, season)
}

func (s *Server) listPublicCups(w http.ResponseWriter, r *http.Request) error {
	p, err := parsePage(r.URL.Query())
	if err != nil {
		return err
	}
	cups, size, err := s.Cups.Public(r.Context(), p.from, p.limit)
	if err != nil {
		return err
	}
	return respond(w, http.StatusOK, object{"cups": cups, "nextCursor": p.next(size)})
}

func (s *Server) listMyCups(w http.ResponseWriter, r *http.Request) error {
	me, err := s.requirePlayer(r)
	if err != nil {
		return err
	}
	return s.respondWithCups(w, r, me.ID, me.ID)
}

func (s *Server) listPlayerCups(w http.ResponseWriter, r *http.Request) error {
	viewer, err := s.identify(r)
	if err != nil {
		return err
	}
	owner, err := s.Players.Get(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	return s.respondWithCups(w, r, owner.ID, viewer.ID)
}

func (s *Server) respondWithCups(w http.ResponseWriter, r *http.Request, playerID, viewerID string) error {
	p, err := parsePage(r.URL.Query())
	if err != nil {
		return err
	}
	cups, size, err := s.Cups.OfPlayer(r.Context(), playerID, viewerID, p.from, p.limit)
	if err != nil {
		return err
	}
	return respond(w, http.StatusOK, object{"cups": cups, "nextCursor": p.next(size)})
}

// maxDownloadedCups bounds the cups in a player's download. GET /api/v1/me/cups pages through the rest.
const maxDownloadedCups = 2000

// addCupsData adds a player's cups to their download.
func (s *Server) addCupsData(ctx context.Context, playerID string, data object) error {
	all := []wire.PlayerCup{}
	for from, size := 0, 1; from < min(size, maxDownloadedCups); from += maxPageSize {
		cups, total, err := s.Cups.OfPlayer(ctx, playerID, playerID, from, maxPageSize)
		if err != nil {
			return err
		}
		all, size = append(all, cups...), total
	}
	data["cups"] = all
	return nil
}
