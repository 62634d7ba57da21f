package track_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/outbox"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/lobby/internal/track"
	"github.com/impatience-race/impatience/match"
)

// screen notes each message as its type and the racers in it.
type screen struct {
	*outbox.Outbox
	t      *testing.T
	viewer *track.Viewer
	heard  chan string
}

func (s *screen) Write(frames [][]byte) func() error {
	for _, frame := range frames {
		var m struct {
			Type           string
			Racers, Boards []struct{ PlayerID string }
		}
		if err := json.Unmarshal(frame, &m); err != nil {
			s.t.Errorf("%s: %v", frame, err)
		}
		s.heard <- fmt.Sprint(m.Type, append(m.Racers, m.Boards...))
	}
	return nil
}

func (*screen) Close(wire.Closing) {}
func (*screen) Closing()           {}

func (s *screen) expect(want ...string) {
	s.t.Helper()
	synctest.Wait()
	var got []string
	for len(s.heard) > 0 {
		got = append(got, <-s.heard)
	}
	if !slices.Equal(got, want) {
		s.t.Errorf("heard %q, want %q", got, want)
	}
}

type race struct {
	t     *testing.T
	state *match.Race
	track *track.Track
	pacer *outbox.Pacer
}

func inRace(t *testing.T, test func(*race)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		spec := match.Spec{ID: "r", Rules: "exit/1", DealCode: "exit-7K3M9QX2AB4D", Racers: []match.Racer{{ID: "ann"}, {ID: "bo"}, {ID: "cy"}}}
		state, err := match.New(spec)
		if err != nil {
			t.Fatal(err)
		}
		r := &race{t, state, track.New(&spec), outbox.NewPacer()}
		defer r.pacer.Stop()
		r.track.Update(state.Clone())
		test(r)
	})
}

func (r *race) watch(playerID string) *screen {
	s := &screen{t: r.t, heard: make(chan string, 100)}
	s.Outbox = outbox.New(s)
	s.viewer = r.track.Watch(playerID, s.Outbox, r.pacer)
	return s
}

func (r *race) move(playerID string, action match.Action) {
	r.state.Apply(playerID, match.Entry{Step: match.Step{Move: match.Move{Action: action}}})
	r.track.Update(r.state.Clone())
}

func TestEachViewerHearsWhatTheyMissedWithin250ms(t *testing.T) {
	inRace(t, func(r *race) {
		ann, bo := r.watch("ann"), r.watch("bo")
		for _, s := range []*screen{ann, bo} {
			s.Send()
			s.expect("progress[{ann} {bo} {cy}]")
		}
		r.move("ann", match.Restart)
		ann.Send([]byte(`{"type":"ack"}`))
		ann.expect("ack[]", "progress[{ann}]")

		time.Sleep(200 * time.Millisecond)
		r.move("cy", match.Restart)
		bo.expect()
		time.Sleep(50 * time.Millisecond)
		bo.expect("progress[{ann} {cy}]")
		ann.expect()
		time.Sleep(200 * time.Millisecond)
		ann.expect("progress[{cy}]")

		bo.viewer.Leave()
		r.move("cy", match.Restart)
		time.Sleep(time.Second)
		bo.Send()
		bo.expect()
	})
}

func TestBoardsAreForThoseWhoHaveFinished(t *testing.T) {
	inRace(t, func(r *race) {
		ann := r.watch("ann")
		ann.Send()
		ann.expect("progress[{ann} {bo} {cy}]")
		r.move("ann", match.Resign)
		ann.Send()
		ann.expect("progress[{ann}]", "boards[{ann} {bo} {cy}]")
		r.move("bo", match.Restart)
		time.Sleep(250 * time.Millisecond)
		ann.expect("progress[{bo}]", "boards[{bo}]")
	})
}

func TestACrowdGetsBoardsLessOftenButAlwaysGetsTheLast(t *testing.T) {
	inRace(t, func(r *race) {
		watcher := r.watch("")
		for range 20_000 {
			r.track.Watch("", outbox.New(nil), r.pacer)
		}
		watcher.Send()
		watcher.expect("progress[{ann} {bo} {cy}]", "boards[{ann} {bo} {cy}]")
		r.move("bo", match.Restart)
		time.Sleep(250 * time.Millisecond)
		watcher.expect("progress[{bo}]")
		time.Sleep(2 * time.Second)
		watcher.expect("boards[{bo}]")
	})
}
