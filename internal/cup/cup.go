// Package cup runs cups: several races with one table. It stores them, counts their results, tells
// their entrants, and has package lobby run their rounds. The rules are in the subpackage rules.
//
// A cup is one record, and each round's runs are another. Every change is a compare-and-set on the cup.
// All that follows from a change, or from the clock, is one idempotent step, attend, which a request
// takes at once and a durable job takes if the request could not.
package cup

import (
	"context"
	"crypto/rand"
	"errors"
	"hash/maphash"
	"regexp"
	"strings"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/impatience-race/impatience/internal/cup/rules"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/social"
	"github.com/impatience-race/impatience/internal/stats"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/telemetry"
	"github.com/impatience-race/impatience/lobby"
	"github.com/impatience-race/impatience/match"
)

// Config is what a Service works with.
type Config struct {
	Store   store.Store
	Players *player.Service
	Stats   *stats.Service
	Social  *social.Service
	Lobby   *lobby.Service
	// Results returns the stored results of those of the races that have one.
	Results   func(ctx context.Context, raceIDs []string) ([]match.Result, error)
	Telemetry *telemetry.Telemetry
}

// Service is one node's way to every cup.
type Service struct {
	config Config
	store  store.Store
	cups   store.Table[rules.Cup]
	runs   store.Table[[]rules.Run]
	series store.Table[series]

	counted *lru.Cache[string, *counted] // by cup
	turns   turns
	poked   chan string // jobs that are to run without waiting for a poll
}

// New returns a Service. The caller runs [Service.Run] and polls [Service.DueJobs].
func New(c Config) *Service {
	cache, _ := lru.New[string, *counted](cachedTables) // it fails only for a size below 1
	return &Service{
		config:  c,
		store:   c.Store,
		cups:    store.Table[rules.Cup]{Records: c.Store, Format: keys.Cup, Cache: store.NewCache((*rules.Cup).Clone)},
		runs:    store.Table[[]rules.Run]{Records: c.Store, Format: keys.CupRuns},
		series:  store.Table[series]{Records: c.Store, Format: keys.CupSeries},
		counted: cache,
		turns:   newTurns(),
		poked:   make(chan string, maxPoked),
	}
}

var (
	errNoCup = refusal.New(refusal.NotFound, "There is no such cup.")
	idForm   = regexp.MustCompile(`^[a-z2-7]{16}(-[1-9][0-9]{0,5})?$`)
)

// newID returns an id that cannot be guessed, since it is all that keeps a cup private.
func newID() string { return strings.ToLower(rand.Text()[:16]) }

// ParseID returns a cup's id from what a person typed or pasted.
func ParseID(typed string) (string, error) {
	id := strings.ToLower(strings.TrimSpace(typed))
	if !idForm.MatchString(id) {
		return "", errNoCup
	}
	return id, nil
}

// stored is a cup at one version.
type stored struct {
	*rules.Cup
	version store.Version
}

func (s *Service) load(ctx context.Context, typedID string) (stored, error) {
	id, err := ParseID(typedID)
	if err != nil {
		return stored{}, err
	}
	c, version, err := s.cups.Get(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		err = errNoCup
	}
	return stored{&c, version}, err
}

// change is one change to a cup. It returns [store.ErrUnchanged] if there is nothing to write.
type change func(c *rules.Cup, now time.Time) error

func noChange(*rules.Cup, time.Time) error { return store.ErrUnchanged }

// unchangedUnless adapts a rule that reports whether it changed anything.
func unchangedUnless(changed bool) error {
	if changed {
		return nil
	}
	return store.ErrUnchanged
}

// update applies a change and whatever is due, saves the cup and tells its open pages.
func (s *Service) update(ctx context.Context, typedID string, apply change) (stored, error) {
	id, err := ParseID(typedID)
	if err != nil {
		return stored{}, err
	}
	done, err := s.turns.take(ctx, id)
	if err != nil {
		return stored{}, err
	}
	defer done()
	written := false
	c, version, err := s.cups.Update(ctx, id, func(c *rules.Cup, exists bool) error {
		written = false
		if !exists {
			return errNoCup
		}
		now := s.store.Now()
		err := apply(c, now)
		if errors.Is(err, store.ErrUnchanged) && c.Due(now) {
			err = nil
		}
		if err != nil {
			return err
		}
		written = true
		return c.Advance(now, func() (rules.Table, error) {
			counted, err := s.count(ctx, stored{Cup: c})
			return counted.Table, err
		})
	})
	if err == nil && written {
		s.config.Telemetry.Failure("cannot announce a change to a cup", s.store.Publish(ctx, keys.CupTopic+id, []byte(id)), "cup", id)
	}
	return stored{&c, version}, err
}

// OnChange calls changed, which must not block, when the cup with an id may have changed.
func (s *Service) OnChange(id string, changed func()) (cancel func()) {
	return s.store.Subscribe(keys.CupTopic+id, func([]byte) { changed() })
}

// turns queues a node's writes to one record, so that a crowd who enter together do not
// conflict with each other. It is only for speed. Records that hash alike share a turn.
type turns struct {
	seed  maphash.Seed
	slots [64]chan struct{}
}

func newTurns() turns {
	t := turns{seed: maphash.MakeSeed()}
	for i := range t.slots {
		t.slots[i] = make(chan struct{}, 1)
	}
	return t
}

// take waits for a record's turn. The caller must not take another before it is done.
func (t *turns) take(ctx context.Context, id string) (done func(), err error) {
	slot := t.slots[maphash.String(t.seed, id)%uint64(len(t.slots))]
	select {
	case slot <- struct{}{}:
		return func() { <-slot }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
