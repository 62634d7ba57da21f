package loadgen

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/match"
)

// A duel is the rated two-player race that --rated adds, to make the rating board change.
// It counts only if it is cleared at a possible pace. The two take turns to win, which keeps
// them under the daily limit on what one opponent can give.
const (
	duelSeats    = 2
	duelInterval = match.MinPlayTime + 20*time.Millisecond
)

// newDuelScript returns a script that clears the deal.
func newDuelScript(raceID string, opening engine.Position) (*script, error) {
	solution, err := solver.Solve(context.Background(), opening)
	if err != nil || solution.Verdict != solver.Winnable {
		return nil, fmt.Errorf("a duel's deal of %s was not solved; choose another --game", opening.Game().ID())
	}
	return scriptOf(raceID, opening, solution.Line)
}

// beginDuel starts a run that is timed from the race's start. The loser resigns in place of the last play.
func (c *client) beginDuel(s *script) {
	r := c.racer
	if r.script == nil {
		c.started++
	}
	r.run = run{
		script:     s,
		firstDueAt: c.clock.fromServer(r.startsAt) + duelInterval,
		interval:   duelInterval,
		lastSeq:    len(s.cycle) / 2,
		clears:     r.seat == c.room.races%duelSeats,
	}
}

// deleteDuellists takes the duels' ratings and times off the site's boards, once the run has stopped.
func (d *driver) deleteDuellists(ctx context.Context) {
	for _, c := range d.clients {
		if c.room == nil || !c.room.rated || c.token == "" {
			continue
		}
		if _, _, err := d.site.do(ctx, http.MethodDelete, d.site.at("/api/v1/me", "").String(), c.token, nil); err != nil {
			d.errorCounts["a player of --rated is still on the leaderboards: "+err.Error()]++
		}
	}
}
