package referee

import (
	"context"

	"github.com/impatience-race/impatience/match"
)

// Results is Result for many races, in one call to the store. It leaves out any that is
// unknown, unfinished or unreadable.
func (r *Referee) Results(ctx context.Context, ids []string) ([]match.Result, error) {
	recs, err := r.races.GetReadable(ctx, ids, func(_ string, err error) { r.telemetry.Skipped(err) })
	var results []match.Result
	for _, id := range ids {
		if result := recs[id].Result; result != nil {
			results = append(results, *result)
		}
	}
	return results, err
}
