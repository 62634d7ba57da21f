package referee

import "github.com/impatience-race/impatience/internal/protocol/refusal"

// Whoever opens the room of a settled race makes a node fold it again, and hold the fold
// while they stay. These bound that, in actions. Races of an ordinary length are not counted.
const (
	longRevisit  = 20_000
	maxRevisited = 250_000
)

// admitRevisit counts a settled race against the limit, until it is retired.
func (r *Referee) admitRevisit(l *Live, actions int) error {
	if actions <= longRevisit {
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	total := actions
	for _, other := range r.live {
		if other != l {
			total += int(other.revisited.Load())
		}
	}
	if total > maxRevisited {
		return refusal.New(refusal.RateLimited,
			"Too many rooms of very long races are open: the limit is %d actions at once. Try again in a moment.", maxRevisited)
	}
	l.revisited.Store(int64(actions))
	return nil
}
