package lobby

import (
	"context"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
	"github.com/impatience-race/impatience/match"
)

// Amend counts a race again in its room's series, after a moderator has changed its result. It is idempotent.
func (s *Service) Amend(ctx context.Context, result match.Result) error {
	return s.rooms.Amend(ctx, result)
}

// Quote returns a line that a player said in a room's chat.
func (s *Service) Quote(ctx context.Context, typedCode, playerID string, lineID int) (string, error) {
	code, err := rooms.ParseCode(typedCode)
	if err != nil {
		return "", err
	}
	lines, err := s.rooms.Chat(ctx, code)
	if err != nil {
		return "", err
	}
	for _, line := range lines {
		if line.ID == lineID && line.PlayerID == playerID {
			return line.Text, nil
		}
	}
	return "", refusal.New(refusal.NotFound, "That room's chat no longer has that line from that player.")
}
