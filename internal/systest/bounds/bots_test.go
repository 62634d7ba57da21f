package bounds

import (
	"flag"
	"strings"
	"testing"
	"time"

	"github.com/impatience-race/impatience/engine"
)

var hardDeal = flag.String("deal", "baroness-000000000BJ6", "the deal that the bots race")

func BenchmarkBesideBots(b *testing.B) {
	onBothStores(b, setup{}, func(n *node) {
		host := n.raceBots(99)
		time.Sleep(3 * time.Second) // until their lines have parted, they share their searches
		began, cpu := time.Now(), n.cpu()
		slowest := map[string]time.Duration{}
		timed := func(what string, do func() error) {
			time.Sleep(300 * time.Millisecond) // so that the requests meet the bots at different points
			began := time.Now()
			check(n.b, do())
			slowest[what] = max(slowest[what], time.Since(began))
		}
		// Each is the first of its kind for its game, so no answer comes from a cache.
		for i, game := range engine.Games() {
			s, _ := n.playSolo(game.ID())
			g := n.mustGuest()
			timed("hint", func() error { return s.act("hint") })
			timed("daily", func() error { _, err := n.room(g, "/daily/"+game.ID(), nil); return err })
			timed("named-deal", func() error {
				_, err := n.room(g, "/rooms", object{"dealCode": game.Deal(uint64(1000 + i)).Code()})
				return err
			})
		}
		n.b.ReportMetric(float64(n.cpu()-cpu)/float64(time.Since(began)), "cores")
		timed("skip", func() error {
			if err := host.act("resign"); err != nil {
				return err
			}
			_, err := host.ask(object{"type": "skip"}, "result")
			return err
		})
		for what, d := range slowest {
			n.report(d, what)
		}
	})
}

// raceBots starts a race against expert bots, and returns its one person.
func (n *node) raceBots(bots int) *socket {
	g := n.mustGuest()
	code, err := n.room(g, "/rooms", object{"dealCode": *hardDeal, "seats": bots + 1, "timeLimitS": 1800})
	check(n.b, err)
	host, err := n.join(g, code)
	check(n.b, err)
	for range bots {
		check(n.b, host.send(object{"type": "add_bot", "level": "expert"}))
	}
	check(n.b, host.send(object{"type": "start"}))
	game, _, _ := strings.Cut(*hardDeal, "-")
	_, err = host.awaitDeal(game)
	check(n.b, err)
	return host
}
