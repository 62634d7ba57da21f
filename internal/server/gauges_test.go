package server_test

import (
	"strings"
	"testing"
	"time"
)

func (n *node) gaugesAre(lines ...string) {
	n.t.Helper()
	scraped := string(n.call("GET", "/metrics", nil).body)
	for _, line := range lines {
		contains(n.t, "the metrics", scraped, "\nimpatience_"+line+"\n")
	}
	equal(n.t, "backups are reported on a site that makes none", strings.Contains(scraped, "impatience_backup"), false)
}

func TestGaugesCountTheSiteOrTheNode(t *testing.T) {
	inFakeTime(t, func(w *world) {
		ann := w.a.guest("Ann")
		w.a.join(ann, w.a.quickMatch(ann, "fourteen"), "")
		cup := w.a.organise(ann, nil)
		w.a.organise(ann, obj{"public": true})
		w.pass(2 * time.Second)
		w.a.gaugesAre("players_online 1", "rooms_public 1", "cups_open 2", "rooms_open 1", "solver_queue_length 0")
		w.b.gaugesAre("players_online 1", "rooms_public 1", "cups_open 2", "rooms_open 0")

		w.a.as(ann, "POST", "cups/"+cup.ID+"/cancel", nil, 200)
		w.pass(2 * time.Second)
		w.b.gaugesAre("cups_open 1")
	})
}
