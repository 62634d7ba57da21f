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

// recentEndings is the races that this node has just seen end. Racers resend the moves
// that a failover loses, but not once they have heard a result, so the node
// remembers each ending until the store can be trusted to.
type recentEndings struct {
	mu         sync.Mutex
	generation int // counts changes of the store's placement
	endings    map[string]ending
}

type ending struct {
	result     match.Result
	race       *match.Race
	generation int // in which its writes began
	at         time.Time
}

func (r *recentEndings) currentGeneration() (generation int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.generation
}

// remember does nothing on a store that cannot lose writes.
func (r *recentEndings) remember(e ending) {
	r.mu.Lock()
	defer r.mu.Unlock()
	_, known := r.endings[e.result.Spec.ID]
	e.at = time.Now()
	if known || r.endings != nil && len(r.endings) < maxEndings {
		r.endings[e.result.Spec.ID] = e
	}
}

func (r *recentEndings) recall(id string) (ending, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	e, found := r.endings[id]
	return e, found
}

// prune takes a reading of the store's placement. It forgets the endings that can no
// longer be lost, and returns those that a failover may have lost.
func (r *recentEndings) prune(seenAt time.Time, changed bool) (atRisk []ending) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if changed {
		r.generation++
	}
	maps.DeleteFunc(r.endings, func(_ string, e ending) bool {
		if e.generation != r.generation {
			atRisk = append(atRisk, e)
		}
		return e.generation == r.generation && seenAt.Sub(e.at) > replicaLag
	})
	return atRisk
}
