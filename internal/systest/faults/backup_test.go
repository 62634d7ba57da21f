package faults

import (
	"bytes"
	"context"
	"math"
	"math/rand/v2"
	"os/exec"
	"testing"

	"github.com/impatience-race/impatience/internal/backup"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/testkit/apiclient"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

// slowDump is a store so large that whole races pass between the parts of a dump.
type slowDump struct {
	store.Dumper
	crowd *crowd
}

func (s slowDump) Dump(ctx context.Context, parts []store.Part, emit func(int, store.Item) error) error {
	playing := true
	for i, part := range parts {
		if playing && i > 0 && part.Prefix == keys.Race.Prefix {
			// The backup then has every race, so that the recount knows what to expect.
			s.crowd.stop()
			playing = false
		} else if playing {
			s.crowd.awaitEnds(2 * len(s.crowd.rooms))
		}
		if err := s.Dumper.Dump(ctx, parts[i:i+1], func(_ int, item store.Item) error { return emit(i, item) }); err != nil {
			return err
		}
	}
	return nil
}

func TestRacesRunDuringAnExportCountOnceAfterTheImport(t *testing.T) {
	t.Parallel()
	from, into := redistest.Start(t), redistest.Start(t)
	c := gather(t, newNetwork(t, startNode(t, serve("--redis", from.URL(), "--message-rate", "10000"))), 4, 2)
	c.play(math.MaxInt, patience, func(dice *rand.Rand, r *room, solution []apiclient.Move) []apiclient.Move {
		return apiclient.Spread(sprint(dice, r, solution), *pace)
	})
	var text bytes.Buffer
	_, err := backup.Export(t.Context(), slowDump{openRedis(t, from.URL()), c}, &text)
	check(t, err)

	restore := exec.CommandContext(t.Context(), binary, "import", "--redis", into.URL())
	restore.Stdin = &text
	if said, err := restore.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	restored := newNetwork(t, startNode(t, serve("--redis", into.URL())))
	a := newAuditor(c, restored, settledLogs(t, into.URL()))
	a.roomsLag = true
	a.run()
}
