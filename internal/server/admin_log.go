package server

import (
	"net/http"
	"slices"

	"github.com/impatience-race/impatience/internal/moderation/actions"
	"github.com/impatience-race/impatience/internal/protocol/wire"
)

func (s *Server) getLog(w http.ResponseWriter, r *http.Request, _ string) error {
	p, err := parsePage(r.URL.Query())
	if err != nil {
		return err
	}
	// The pages before this one say which of its entries are superseded.
	all, size, err := s.Moderation.Log.Read(r.Context(), 0, min(p.from, actions.MaxEntries)+p.limit)
	if err != nil {
		return err
	}
	first := min(p.from, len(all))
	entries := all[first:]
	var ids []string
	for _, e := range entries {
		ids = append(ids, e.ByID, e.PlayerID)
	}
	known, err := s.lookUp(r.Context(), ids)
	if err != nil {
		return err
	}
	shown := make([]wire.LogEntry, len(entries))
	for i, e := range entries {
		shown[i] = wire.LogEntry{
			ID: e.ID, At: e.At.UnixMilli(), Action: string(e.Action),
			By: known.player(e.ByID), Player: known.player(e.PlayerID),
			RaceID: wire.OrNull(e.RaceID), CupID: wire.OrNull(e.CupID),
		}
		if !slices.ContainsFunc(all[:first+i], func(later actions.Entry) bool { return later.Supersedes(e) }) {
			shown[i].Undo = undoOf(e, known)
		}
	}
	return respond(w, http.StatusOK, object{"entries": shown, "nextCursor": p.next(size)})
}

// undoOf returns the request that reverses an action, or nil if there is none.
func undoOf(e actions.Entry, known people) *wire.Undo {
	undo := func(path string, body object) *wire.Undo {
		return &wire.Undo{Path: "/api/v1/admin/" + path, Body: body}
	}
	racer := object{}
	if e.PlayerID != "" {
		racer["playerId"] = e.PlayerID
	}
	switch e.Action {
	case actions.RemoveResult:
		return undo("races/"+e.RaceID+"/restore", racer)
	case actions.RestoreResult:
		return undo("races/"+e.RaceID+"/remove", racer)
	case actions.HideCup, actions.ShowCup:
		return undo("cups/"+e.CupID+"/hide", object{"hidden": e.Action == actions.ShowCup})
	}

	account, exists := known.accounts[e.PlayerID]
	if !exists {
		return nil
	}
	player := "players/" + account.ID
	switch e.Action {
	case actions.Ban, actions.Unban:
		return undo(player+"/ban", object{"banned": e.Action == actions.Unban})
	case actions.TakeOffBoards, actions.PutOnBoards:
		return undo(player+"/boards", object{"offBoards": e.Action == actions.PutOnBoards})
	case actions.Dismiss, actions.Reopen:
		return undo(player+"/reports", object{"dismissed": e.Action == actions.Reopen})
	case actions.AddModerator, actions.ClaimLink, actions.RemoveModerator:
		return undo(player+"/moderator", object{"moderator": e.Action == actions.RemoveModerator})
	case actions.Rename:
		return undo(player+"/free-name", object{"revert": true})
	case actions.FreeName:
		if account.FormerName != "" { // they have not chosen another since
			return undo(player+"/rename", object{"name": account.Name})
		}
	}
	return nil
}
