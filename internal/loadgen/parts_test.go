package loadgen

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/impatience-race/impatience/engine"
)

func TestScriptsAreLegalAndNeverClear(t *testing.T) {
	game, err := engine.GameByID("fourteen")
	if err != nil {
		t.Fatal(err)
	}
	for seed := range uint64(50) {
		line := []engine.Position{game.Deal(seed).Position()}
		s, err := newScript("race", line[0])
		if err != nil {
			continue // a deal that the server would never pick
		}
		for seq := 1; seq <= 120; seq++ {
			step := s.step(seq)
			if string(step.tail) == string(undoTail) {
				line = line[:len(line)-1]
			} else {
				var play engine.Play
				if err := json.Unmarshal(append([]byte("{"), step.tail[1:]...), &play); err != nil {
					t.Fatal(err)
				}
				next, err := line[len(line)-1].Apply(play)
				if err != nil {
					t.Fatal(err)
				}
				line = append(line, next)
			}
			if left := line[len(line)-1].Left(); left == 0 || left != step.left {
				t.Fatalf("deal %d, move %d leaves %d cards; the script says %d", seed, seq, left, step.left)
			}
		}
	}
}

func TestProgressIsMatchedToTheEarliestMoveThatFits(t *testing.T) {
	r := run{script: &script{cycle: []step{{left: 50}, {left: 48}, {left: 50}, {left: 52}}}, due: 5, lastSeq: 9}
	expect(t, "the opening, before any undo", (&run{script: r.script, due: 2, lastSeq: 9}).shownBy(52, 0), 0)
	expect(t, "two moves gathered", r.shownBy(48, 0), 2)
	expect(t, "a count that comes twice", r.shownBy(50, 0), 1)
	expect(t, "a play and its undo gathered", r.shownBy(50, 1), 3)
	expect(t, "a move not yet made", r.shownBy(48, 2), 2)
}

func TestFieldsAreFoundByWholeKeys(t *testing.T) {
	message := []byte(`{"name":"\"seq\":1","lastseq":2,"seq":34,"type":"ack","endsAt":null}`)
	expect(t, "seq", int(intField(message, `"seq":`)), 34)
	expect(t, "null", int(intField(message, `"endsAt":`)), 0)
	expect(t, "absent", int(intField(message, `"left":`))+len(stringField(message, `"raceId":"`)), 0)
	if got := stringField(message, `"type":"`); string(got) != "ack" {
		t.Errorf("type: got %q", got)
	}
}

func TestPercentiles(t *testing.T) {
	var s samples
	for ms := 200; ms > 0; ms-- {
		s.add(time.Duration(ms) * time.Millisecond)
	}
	if got, want := s.latency(), (Latency{Count: 200, P50: 100, P99: 198, Max: 200}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestServerTimeFollowsTheFastestPing(t *testing.T) {
	c := newClock()
	c.observePing(0, 80*time.Millisecond, 5070)
	c.observePing(100*time.Millisecond, 101*time.Millisecond, 5100)
	c.observePing(200*time.Millisecond, 260*time.Millisecond, 5255)
	if got := c.fromServer(6000); got != time.Second {
		t.Errorf("got %v, want 1s", got)
	}
}

func TestAServerThatShrankHasNoMemoryASocket(t *testing.T) {
	var printed strings.Builder
	(&Report{Memory: &Memory{IdleBytes: 90 << 20, LoadedBytes: 80 << 20}}).Print(&printed)
	if got := printed.String(); !strings.Contains(got, "did not grow") || strings.Contains(got, "KiB") {
		t.Error(got)
	}
}
