package referee

import (
	"maps"
	"slices"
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
	placement  string // of the store, as last read
	generation int    // counts changes of that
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

// sharingARacer returns the endings of other rated races that any of a race's racers were in.
func (r *recentEndings) sharingARacer(spec match.Spec) (found []ending) {
	racing := map[string]bool{}
	for _, id := range spec.PlayerIDs() {
		racing[id] = true
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for id, e := range r.endings {
		other := &e.result.Spec
		if id != spec.ID && other.Rated && slices.ContainsFunc(other.Racers, func(racer match.Racer) bool { return racing[racer.ID] }) {
			found = append(found, e)
		}
	}
	return found
}

// atRisk reports whether the store, placed as it now is, may have lost an ending.
func (r *recentEndings) atRisk(e ending, placement string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return e.generation != r.generation || placement != r.placement
}

// prune takes a reading of the store's placement. It forgets the endings that can no
// longer be lost, and returns those that a failover may have lost.
func (r *recentEndings) prune(seenAt time.Time, placement string) (atRisk []ending) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if placement != r.placement {
		r.placement = placement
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
