package lobby

import (
	"context"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/match"
)

// maxEarlier is how many earlier entrants run beside an attempt. More would not fit a phone's track.
const maxEarlier = 5

// spread returns at most n of ranked: the first of each of n equal parts. Whatever a
// player's strength, one of them is then close.
func spread(ranked []string, n int) []string {
	n = min(n, len(ranked))
	var chosen []string
	for i := range n {
		chosen = append(chosen, ranked[i*len(ranked)/n])
	}
	return chosen
}

// Earlier returns the progress of those who run beside the attempt in a room, to its player.
func (s *Service) Earlier(ctx context.Context, code, askerID string) ([]wire.EarlierRun, error) {
	room, err := s.find(ctx, code)
	if err != nil {
		return nil, err
	}
	if room.Format.Mode != match.ModeCup {
		return nil, refusal.New(refusal.NotFound, "Only an attempt at a cup's round has earlier runs.")
	}
	if err := room.CheckViewer(askerID); err != nil {
		return nil, err
	}
	results, err := s.referee.Results(ctx, room.Cup.Earlier)
	if err != nil {
		return nil, err
	}
	accounts, err := s.players.Statuses(ctx, wire.Each(results, func(r match.Result) string { return r.Standings[0].ID }))
	if err != nil {
		return nil, err
	}
	runs := []wire.EarlierRun{}
	for _, result := range results {
		standing := result.Standings[0]
		account := accounts[standing.ID]
		if standing.Removed || account.Removed {
			continue
		}
		log, err := s.referee.ReadLog(ctx, result)
		if err != nil {
			return nil, err
		}
		if log != nil { // otherwise its moves have expired
			standing.Name = account.Name
			runs = append(runs, wire.NewEarlierRun(standing, log.Run(standing.ID), result.Spec.StartsAt))
		}
	}
	return runs, nil
}
