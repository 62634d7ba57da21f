package bounds

import (
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/impatience-race/impatience/engine"
)

var actions = flag.Int("actions", 2000, "in each run of the largest race")

const racers, readers = 100, 100

func BenchmarkLargestRace(b *testing.B) {
	onBothStores(b, setup{memoryCap: 512}, func(n *node) {
		code, guests, sockets := n.playLargestRace()
		n.beside("ending", func() {
			began := time.Now()
			each(n.b, racers, racers, func(i int) error {
				if err := sockets[i].act("resign"); err != nil {
					return err
				}
				_, err := sockets[i].await("result")
				return err
			})
			n.report(time.Since(began), "ending")
		})

		race := "/races/" + sockets[0].raceID
		n.beside("reads", func() { n.readAllAtOnce(race, sockets[0].raceID, guests) })
		n.beside("review", func() {
			began := time.Now()
			for status := 0; status != http.StatusOK; {
				var err error
				status, err = n.request(guest{}, http.MethodGet, race+"/review", nil, io.Discard)
				check(n.b, err)
				check(n.b, answeredOrRefused(status))
			}
			n.report(time.Since(began), "rest-of-review")
		})

		for _, s := range sockets {
			_ = s.conn.CloseNow()
		}
		time.Sleep(time.Second) // the node lets go of the race
		n.beside("watchers", func() {
			began := time.Now()
			each(n.b, readers, readers, func(int) error { _, err := n.join(guest{}, code); return err })
			n.report(time.Since(began), "late-watchers")
		})
	})
}

// playLargestRace fills a room, and has everyone use up their actions.
func (n *node) playLargestRace() (code string, guests []guest, sockets []*socket) {
	guests, sockets = make([]guest, racers), make([]*socket, racers)
	each(n.b, racers, 16, func(i int) (err error) { guests[i], err = n.newGuest(); return err })
	code, err := n.room(guests[0], "/rooms", object{"game": "exit", "seats": racers, "timeLimitS": 1800})
	check(n.b, err)
	each(n.b, racers, 1, func(i int) (err error) { sockets[i], err = n.join(guests[i], code); return err })
	check(n.b, sockets[0].send(object{"type": "start"}))
	each(n.b, racers, racers, func(i int) error {
		opening, err := sockets[i].awaitDeal("exit")
		if err != nil {
			return err
		}
		return wander(sockets[i], opening, rand.New(rand.NewPCG(1, uint64(i))))
	})
	return code, guests, sockets
}

// wander plays at random and restarts when it sticks, which gives a review the most to judge. It never clears.
func wander(s *socket, opening engine.Position, random *rand.Rand) (err error) {
	for p := opening; err == nil && s.seq < *actions; {
		plays := p.Plays(nil)
		if len(plays) == 0 || p.Left() <= 2 {
			p, err = opening, s.act("restart")
			continue
		}
		play := plays[random.IntN(len(plays))]
		p, _ = p.Apply(play)
		err = s.act("remove", play.Cards()...)
	}
	return err
}

// readAllAtOnce asks for a race's replay, its review and practice from it, 100 times each.
func (n *node) readAllAtOnce(race, raceID string, guests []guest) {
	kinds := []string{"replay", "review", "practice"}
	answered, slowest := make([]atomic.Int64, len(kinds)), make([]atomic.Int64, len(kinds))
	began := time.Now()
	each(n.b, readers*len(kinds), readers*len(kinds), func(i int) error {
		kind, g := i%len(kinds), guests[i/len(kinds)]
		method, path, body := http.MethodGet, race, any(nil)
		switch kinds[kind] {
		case "review":
			path += "/review"
		case "practice":
			method, path = http.MethodPost, "/solo"
			body = object{"from": object{"raceId": raceID, "playerId": g.Player.ID, "seq": *actions}}
		}
		status, err := n.request(g, method, path, body, io.Discard)
		if err != nil {
			return err
		}
		if status == http.StatusOK {
			answered[kind].Add(1)
		}
		slowest[kind].Store(int64(time.Since(began)))
		return answeredOrRefused(status)
	})
	for i, kind := range kinds {
		n.b.ReportMetric(float64(answered[i].Load()), "answered/"+kind)
		n.report(time.Duration(slowest[i].Load()), "last/"+kind)
	}
}

func answeredOrRefused(status int) error {
	if status != http.StatusOK && status != http.StatusTooManyRequests {
		return fmt.Errorf("a read ended with status %d", status)
	}
	return nil
}
