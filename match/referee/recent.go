package referee

import (
	"maps"
	"sync"
	"time"

	"github.com/impatience-race/impatience/match"
)

const (
	// replicaLag is how far back a failover is expected to reach, at most.
	replicaLag = 10 * time.Second
	// maxEndings bounds the memory of a node that cannot read the store's placement.
	maxEndings = 10_000
)

// recent is the races that this node has just seen end. Racers resend the moves
// that a failover loses, but not once they have heard a result, so the node
// remembers each ending until the store can be trusted to.
type recent struct {
	mu      sync.Mutex
	era     int // counts changes of the store's placement
	endings map[string]ending
}

type ending struct {
	result match.Result
	race   *match.Race
	era    int // in which its writes began
	at     time.Time
}

func (r *recent) now() (era int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.era
}

// remember does nothing on a store that cannot lose writes.
func (r *recent) remember(e ending) {
	r.mu.Lock()
	defer r.mu.Unlock()
	_, known := r.endings[e.result.Spec.ID]
	if e.at = time.Now(); known || r.endings != nil && len(r.endings) < maxEndings {
		r.endings[e.result.Spec.ID] = e
	}
}

func (r *recent) recall(id string) (ending, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	e, found := r.endings[id]
	return e, found
}

// sift forgets the endings that are safe as of a sight of the store's placement,
// and returns those that a change of it has put in doubt.
func (r *recent) sift(seenAt time.Time, changed bool) (doubtful []ending) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if changed {
		r.era++
	}
	maps.DeleteFunc(r.endings, func(_ string, e ending) bool {
		if e.era != r.era {
			doubtful = append(doubtful, e)
		}
		return e.era == r.era && seenAt.Sub(e.at) > replicaLag
	})
	return doubtful
}
