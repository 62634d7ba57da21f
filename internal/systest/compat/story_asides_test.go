package compat

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/impatience-race/impatience/internal/backup/schedule"
	"github.com/impatience-race/impatience/internal/moderation/moderators"
	"github.com/impatience-race/impatience/internal/server/certs"
	"github.com/impatience-race/impatience/internal/store"
)

// asides is play that stores something only for a moment, or needs too large a
// site to keep. Nothing is kept of it but samples.
type asides struct{ *site }

func tellAsides(s *site) {
	a := asides{s}
	for _, scene := range []func(){a.meet, a.comeLate, a.tellCrowd, a.banVeteran, a.clearAcrossStep, a.startUp, a.backUp} {
		scene()
		s.closeTabs()
	}
}

// steppingClock is a store whose clock has always just been set.
type steppingClock struct{ datedStore }

func (steppingClock) SteppedDuring(_, _ time.Time) bool { return true }

// meet has people arrive while someone is racing bots. She finishes for the first, and switches for the second.
func (s asides) meet() {
	racer, learner, other := s.newPlayer("Racer"), s.newPlayer("Learner"), s.newPlayer("Other")
	raceBots := func(game string) (*tab, string) {
		code := s.room(racer, "quick-match", object{"game": game})
		c := s.join(racer, code)
		c.send("start", nil)
		return c.takeBoard(game), code
	}

	c, code := raceBots("exit")
	s.post(learner, "rooms/"+code+"/seat", object{"learning": true})
	s.join(learner, code).send("ready", object{"ready": true})
	s.post(learner, "rooms/"+code+"/warm-up", nil)
	c.do("resign")
	c.result()

	c, code = raceBots("nestor")
	s.post(other, "rooms/"+code+"/seat", nil)
	s.join(other, code)
	c.send("switch", nil)
}

// comeLate joins a live cup whose round is due, and is waiting for anyone at all.
func (s asides) comeLate() {
	late := s.newPlayer("Late")
	code := at[string](s.post(late, "cups", object{"title": "Now", "pace": "live", "rounds": rounds("exit"), "startsAt": s.store.Now()}), "cup", "roomCode")
	s.pass(2 * time.Second)
	s.finishJobs()
	s.join(late, code)
}

// tellCrowd cancels a cup with more entrants than are told at once.
func (s asides) tellCrowd() {
	organiser := s.newPlayer("Organiser")
	cup := "cups/" + at[string](s.post(organiser, "cups", object{"title": "Crowd", "pace": "anytime", "rounds": rounds("exit")}), "cup", "id")
	for i := range 250 {
		s.post(s.newPlayer(fmt.Sprint("Entrant ", i)), cup+"/entries", nil)
	}
	s.post(organiser, cup+"/cancel", nil)
}

// banVeteran bans a player with more races than one step takes off the boards.
func (s asides) banVeteran() {
	veteran := s.newPlayer("Veteran")
	for range 501 {
		c := s.join(veteran, s.room(veteran, "solo", object{"dealCode": "fourteen-000000000001"})).takeBoard("fourteen")
		c.do("resign")
		c.result()
		s.closeTabs()
	}
	s.post(operator, "admin/players/"+veteran.ID+"/ban", object{"banned": true})
}

func (s asides) clearAcrossStep() {
	g := s.newPlayer("Unlucky")
	c := s.join(g, s.room(g, "solo", object{"game": "exit"})).takeBoard("exit")
	c.clear()
	c.result()
}

// startUp stores what a node does as it starts: a link for the first moderator, and the lock on ordering a certificate.
func (s asides) startUp() {
	_, err := moderators.NewRoster(s.store).FirstRunLink(s.t.Context())
	check(s.t, err)
	storage := certs.NewStorage(s.store)
	check(s.t, storage.Lock(s.t.Context(), "cards.test"))
	check(s.t, storage.Unlock(s.t.Context(), "cards.test"))
}

// backUp makes a daily backup, and fails at the next day's.
func (s asides) backUp() {
	folder, err := schedule.OpenFolder(s.t.TempDir())
	check(s.t, err)
	for _, day := range []struct {
		from    store.Dumper
		outcome string
	}{{s.store, "last"}, {unreadableStore{s.store}, "failure"}} {
		ctx, stop := context.WithCancel(s.t.Context())
		var running sync.WaitGroup
		running.Go(func() { s.node.Backups.Run(ctx, day.from, folder) })
		s.until("a backup's "+day.outcome, func() bool {
			return at[any](s.call(operator, http.MethodGet, "admin/summary", nil), "backup", day.outcome) != nil
		})
		stop()
		running.Wait()
		s.pass(25 * time.Hour)
	}
}

type unreadableStore struct{ datedStore }

func (unreadableStore) Dump(context.Context, []store.Part, func(int, store.Item) error) error {
	return errors.New("the store cannot be read")
}
