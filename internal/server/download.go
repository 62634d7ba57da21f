package server

import (
	"context"
	"net/http"
	"sync"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/stats"
)

const (
	downloadPage = 500 // races
	maxDownloads = 4   // of more than a page, on one node
)

func (s *Server) getMyData(w http.ResponseWriter, r *http.Request) error {
	account, err := s.requirePlayer(r)
	if err != nil {
		return err
	}
	c, err := s.Stats.Get(r.Context(), account.ID)
	if err != nil {
		return err
	}
	visits, err := s.Lobby.Visits(r.Context(), account.ID)
	if err != nil {
		return err
	}
	evidence, err := s.FairPlay.Figures(r.Context(), account.ID)
	if err != nil {
		return err
	}
	data := object{
		"player":    account.Player,
		"timeZone":  account.TimeZone,
		"createdAt": account.CreatedAt.UnixMilli(),
		"banned":    account.Banned,
		"stats":     wire.NewStats(c, s.Store.Now(), account.Zone()),
		"rivalIds":  append([]string{}, c.Rivals...),
		"evidence":  evidence,
		"takings":   wire.NewTakings(c.Today),
		"rooms":     visits,
		"devices":   wire.NewDevices(account),
	}
	if err := s.addFriendsData(r.Context(), account.ID, data); err != nil {
		return err
	}
	if err := s.addCupsData(r.Context(), account.ID, data); err != nil {
		return err
	}
	if err := s.addModerationData(r.Context(), account, data); err != nil {
		return err
	}
	return s.respondWithRaces(w, r, account.ID, data)
}

// respondWithRaces sends fields as a file, with a player's whole history as "races".
func (s *Server) respondWithRaces(w http.ResponseWriter, r *http.Request, playerID string, fields object) error {
	_, size, err := s.Stats.History(r.Context(), playerID, 0, 1)
	if err != nil {
		return err
	}
	if size > downloadPage {
		if err := s.downloads.begin(playerID); err != nil {
			return err
		}
		defer s.downloads.end(playerID)
	}
	w.Header().Set("Content-Disposition", `attachment; filename="impatience-data.json"`)
	out, head := beginBulk(w), wire.Encode(fields)
	out.write(head[:len(head)-1], []byte(`,"races":[`))
	// The write deadline takes the place of the request's.
	if err := s.writeRaces(context.WithoutCancel(r.Context()), out, playerID); err != nil {
		s.Telemetry.Failure("cannot finish a download", err, "player", playerID)
		panic(http.ErrAbortHandler) // so that the client does not take a part for the whole
	}
	out.write([]byte("]}\n"))
	return nil
}

// writeRaces holds a page at a time. A race that ends meanwhile shifts the pages, so repeats are dropped.
func (s *Server) writeRaces(ctx context.Context, out bulkWriter, playerID string) error {
	var separator []byte
	var sent map[string]bool // the previous page
	for from, size := 0, 1; from < size; from += downloadPage {
		page, total, err := s.Stats.History(ctx, playerID, from, downloadPage)
		if err != nil {
			return err
		}
		var fresh []stats.Outcome
		ids := make(map[string]bool, len(page))
		for _, race := range page {
			ids[race.RaceID] = true
			if !sent[race.RaceID] {
				fresh = append(fresh, race)
			}
		}
		size, sent = total, ids
		if len(fresh) == 0 {
			continue
		}
		list := wire.Encode(wire.NewHistory(fresh))
		if !out.write(separator, list[1:len(list)-1]) {
			return nil
		}
		separator = []byte(",")
	}
	return nil
}

// downloads is the players whose long histories this node is sending.
type downloads struct {
	mu      sync.Mutex
	players map[string]bool
}

func (d *downloads) begin(playerID string) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.players[playerID] || len(d.players) >= maxDownloads {
		return refusal.New(refusal.RateLimited,
			"Downloads of over %d races are limited to %d at once, and to one for each player. Try again shortly.", downloadPage, maxDownloads)
	}
	if d.players == nil {
		d.players = map[string]bool{}
	}
	d.players[playerID] = true
	return nil
}

func (d *downloads) end(playerID string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	delete(d.players, playerID)
}
