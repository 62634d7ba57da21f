package moderation

import (
	"context"
	"strings"

	"github.com/impatience-race/impatience/internal/moderation/reports"
	"github.com/impatience-race/impatience/internal/player/usertext"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

// Complaint is a report as a player sends it.
type Complaint struct {
	PlayerID string `json:"playerId"`
	Reason   string `json:"reason"`
	RaceID   string `json:"raceId"`
	Text     string `json:"text"`
	// RoomCode and LineID name a line of chat. The server quotes it, so that a reporter cannot make one up.
	RoomCode string `json:"roomCode"`
	LineID   int    `json:"lineId"`
}

// Report puts one player's complaint about another in the queue.
func (s *Service) Report(ctx context.Context, reporterID string, c Complaint) error {
	reason := reports.Reason(strings.ToLower(strings.TrimSpace(c.Reason)))
	switch {
	case reason != reports.Cheating && reason != reports.Name && reason != reports.Chat:
		return refusal.New(refusal.BadRequest, `"reason" is cheating, name or chat.`)
	case c.PlayerID == "":
		return refusal.New(refusal.BadRequest, `"playerId" must say whom the report is about.`)
	case c.PlayerID == reporterID:
		return refusal.New(refusal.BadRequest, "You cannot report yourself.")
	}
	text, err := usertext.Note(c.Text)
	if err != nil {
		return err
	}
	account, err := s.Players.Get(ctx, c.PlayerID)
	if err != nil {
		return err
	}
	report := reports.Report{Reason: reason, ByID: reporterID, Text: text, Name: account.Name}
	if c.RaceID != "" {
		if err := s.checkRaced(ctx, c.RaceID, account.ID); err != nil {
			return err
		}
		report.RaceIDs = []string{c.RaceID}
	}
	if c.RoomCode != "" {
		if report.Quote, err = s.Quote(ctx, c.RoomCode, account.ID, c.LineID); err != nil {
			return err
		}
	}
	return s.Reports.Add(ctx, account.ID, report)
}

func (s *Service) checkRaced(ctx context.Context, raceID, playerID string) error {
	result, err := s.Referee.Result(ctx, raceID)
	if err == nil && !result.Spec.Has(playerID) {
		return errNotInRace
	}
	return err
}

// Flag puts evidence that a player uses a solver in the queue: a summary in plain words, and
// the races behind it. It is idempotent, and does nothing for a player who is banned or deleted.
func (s *Service) Flag(ctx context.Context, playerID, summary string, raceIDs []string) error {
	account, err := s.Players.Get(ctx, playerID)
	if refusal.CodeOf(err) == refusal.NotFound || account.Banned {
		return nil
	}
	if err != nil {
		return err
	}
	return s.Reports.Flag(ctx, playerID, reports.Report{Reason: reports.Cheating, Text: summary, Name: account.Name, RaceIDs: raceIDs})
}

// SetDismissed closes a player's open reports, or reopens those that were closed last.
func (s *Service) SetDismissed(ctx context.Context, playerID string, dismissed bool) error {
	if _, err := s.Players.Get(ctx, playerID); err != nil {
		return err
	}
	if dismissed {
		return s.Reports.Dismiss(ctx, playerID)
	}
	return s.Reports.Reopen(ctx, playerID)
}
