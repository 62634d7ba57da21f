package server

import (
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/impatience-race/impatience/internal/moderation"
	"github.com/impatience-race/impatience/internal/moderation/reports"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/wire"
)

// newReports limits an address as well as each player, since a guest costs nothing to make.
var newReports = rateLimit{"reports", time.Hour}

func (s *Server) createReport(w http.ResponseWriter, r *http.Request) error {
	account, err := s.requireUnbanned(r)
	if err != nil {
		return err
	}
	var complaint moderation.Complaint
	if err := readBody(w, r, &complaint); err != nil {
		return err
	}
	if err := s.limits.allow(s.clientAddr(r), newReports); err != nil {
		return err
	}
	if err := s.Moderation.Report(r.Context(), account.ID, complaint); err != nil {
		return err
	}
	w.WriteHeader(http.StatusNoContent)
	return nil
}

func (s *Server) listReports(w http.ResponseWriter, r *http.Request, _ string) error {
	p, err := parsePage(r.URL.Query())
	if err != nil {
		return err
	}
	cases, size, err := s.Moderation.Reports.Cases(r.Context(), p.from, p.limit)
	if err != nil {
		return err
	}
	var ids []string
	for _, c := range cases {
		ids = append(append(ids, c.PlayerID), reporters(c.Reports)...)
	}
	known, err := s.lookUp(r.Context(), ids)
	if err != nil {
		return err
	}
	shown := []wire.Case{}
	for _, c := range cases {
		if slices.Contains(known.deleted, c.PlayerID) { // while they were being reported, or by an earlier release
			s.Telemetry.Failure("cannot forget a deleted player's reports", s.Moderation.Reports.Forget(r.Context(), c.PlayerID))
		}
		if account, found := known.accounts[c.PlayerID]; found {
			items := wire.Each(c.Reports, known.report)
			shown = append(shown, wire.Case{Account: known.show(account), Reason: items[0].Reason, At: items[0].At, Items: items})
		}
	}
	return respond(w, http.StatusOK, object{"reports": shown, "size": size, "nextCursor": p.next(size)})
}

func (s *Server) getAccount(w http.ResponseWriter, r *http.Request, _ string) error {
	account, err := s.Players.Get(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	about, err := s.Moderation.Reports.About(r.Context(), account.ID)
	if err != nil {
		return err
	}
	known, err := s.lookUp(r.Context(), reporters(about))
	if err != nil {
		return err
	}
	evidence, err := s.FairPlay.Summary(r.Context(), account.ID)
	if err != nil {
		return err
	}
	return respond(w, http.StatusOK, wire.Dossier{Account: known.show(account), Reports: wire.Each(about, known.report), Evidence: evidence})
}

func reporters(all []reports.Report) []string {
	return wire.Each(all, func(r reports.Report) string { return r.ByID })
}

func (p people) report(r reports.Report) wire.Report {
	return wire.Report{
		Reason: string(r.Reason), At: r.At.UnixMilli(), By: p.player(r.ByID), Text: r.Text, Name: r.Name,
		Quote: wire.OrNull(r.Quote), RaceIDs: append([]string{}, r.RaceIDs...), Dismissed: !r.Open(),
	}
}

// addStatus adds to a player's own answer what moderators have made of them.
func (s *Server) addStatus(ctx context.Context, account player.Account, answer object) (err error) {
	answer["banned"], answer["nameLocked"], answer["offBoards"] = account.Banned, account.NameLocked(), account.OffBoards
	answer["moderator"], err = s.Moderation.Moderators.Has(ctx, account.ID)
	return err
}

// addModerationData adds to a player's download the reports that they have made. It leaves
// out those about them, which would tell them who reported them.
func (s *Server) addModerationData(ctx context.Context, account player.Account, data object) error {
	cases, err := s.Moderation.Reports.By(ctx, account.ID)
	if err != nil {
		return err
	}
	made := []object{}
	for _, c := range cases {
		for _, r := range c.Reports {
			made = append(made, object{
				"playerId": c.PlayerID, "reason": r.Reason, "at": r.At.UnixMilli(), "text": r.Text, "raceIds": append([]string{}, r.RaceIDs...),
			})
		}
	}
	data["reports"], data["formerName"] = made, wire.OrNull(account.FormerName)
	return s.addStatus(ctx, account, data)
}
