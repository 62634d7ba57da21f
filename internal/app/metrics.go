package app

import (
	"context"

	"github.com/impatience-race/impatience/internal/deal/solverqueue"
	"github.com/impatience-race/impatience/internal/store/keys"
)

// addGauges adds the metrics that are asked of the services at each scrape. Every node
// reports the same figure for the site, so those are not to be summed.
func (a *App) addGauges(solver *solverqueue.Queue) {
	a.telemetry.Count("rooms_open", "Rooms that have someone connected to this node.", a.lobby.OpenRooms)
	a.telemetry.Count("solver_queue_length", "Searches that are waiting for this node's solver.", solver.Waiting)
	a.telemetry.Count("players_online", "Players who are connected to any node of the site.", a.social.Online.Count)
	a.telemetry.Stored(map[string]string{
		"rooms_public":       "Rooms in the site's public directory.",
		"cups_open":          "The site's cups and duels that are scheduled or running.",
		"backup_age_seconds": "Time since the site's latest good daily backup began.",
		"backup_size_bytes":  "Size of the site's latest good daily backup.",
		"backup_failing":     "1 if the site's latest attempt at a daily backup failed, and otherwise 0.",
	}, a.storedGauges)
}

// storedGauges leaves out what cannot be read. Reporting an outage is for the poll of due jobs.
func (a *App) storedGauges(ctx context.Context) map[string]float64 {
	values := map[string]float64{}
	for name, ranking := range map[string]string{"rooms_public": keys.PublicRooms, "cups_open": keys.OpenCups} {
		if _, size, err := a.Store.Range(ctx, ranking, 0, 1); err == nil {
			values[name] = float64(size)
		}
	}
	backup, err := a.Backups.Status(ctx)
	if err != nil || backup == nil {
		return values
	}
	values["backup_failing"] = 0
	if backup.Failure != nil {
		values["backup_failing"] = 1
	}
	if last := backup.Last; last != nil {
		values["backup_age_seconds"], values["backup_size_bytes"] = float64(last.AgeS), float64(last.Bytes)
	}
	return values
}
