package faults

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/anishathalye/porcupine"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/redisstore"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

// callsPerKey keeps each history short, since checking one is exponential at worst.
const callsPerKey = 100

var storeFaults = flag.Int("store-faults", 8, "faults while histories of the store are recorded")

// history is the calls that several clients have made on shared records and logs.
type history struct {
	ticks atomic.Int64 // orders every call and return
	turns atomic.Int64

	mu      sync.Mutex
	byKey   map[string][]porcupine.Operation
	unknown int
}

// record makes a call and notes its answer. After a failure, a write may land at any later time or never.
func (h *history) record(key string, in call, do func() (answer, error)) (answer, bool) {
	op := porcupine.Operation{Input: in, Call: h.ticks.Add(1)}
	out, err := do()
	op.Return = h.ticks.Add(1)
	failed := err != nil && !errors.Is(err, store.ErrConflict) && !errors.Is(err, store.ErrClosed) && !errors.Is(err, store.ErrNotFound)
	if failed {
		time.Sleep(20 * time.Millisecond)
		if in.verb == "get" || in.verb == "read" {
			return out, false
		}
		op.Return = math.MaxInt64
	}
	out.unknown, out.err = failed, err
	op.Output = out
	h.mu.Lock()
	defer h.mu.Unlock()
	h.byKey[key] = append(h.byKey[key], op)
	if failed {
		h.unknown++
	}
	return out, err == nil || errors.Is(err, store.ErrNotFound)
}

// changeRecord reads a record and writes a value that nobody else does.
func (h *history) changeRecord(ctx context.Context, s store.Store) {
	turn := h.turns.Add(2)
	key, value := fmt.Sprint("record", turn/callsPerKey), fmt.Sprint(turn)
	var read store.Record
	_, ok := h.record(key, call{verb: "get"}, func() (_ answer, err error) {
		read, err = store.Get(ctx, s, key)
		return answer{state: state{value: string(read.Value)}}, err
	})
	if ok {
		h.record(key, call{verb: "put", expect: string(read.Value), data: value}, func() (answer, error) {
			_, err := s.Put(ctx, key, []byte(value), read.Version, 0)
			return answer{}, err
		})
	}
}

// extendLog reads a log and offers an entry, which may be a repeat, a rival or ahead of its turn.
func (h *history) extendLog(ctx context.Context, s store.Store, dice *rand.Rand) {
	id := fmt.Sprint("log", h.turns.Add(2)/callsPerKey)
	if later := time.Now().Add(24 * time.Hour); s.CreateLog(ctx, id, later, later) != nil {
		return
	}
	read, ok := h.record(id, call{verb: "read"}, func() (answer, error) {
		page, err := store.ReadWholeLog(ctx, s, id)
		out := answer{state: state{closed: page.Closed}}
		for _, e := range page.Entries {
			out.entries = append(out.entries, logEntry{e.Lane, e.Seq, string(e.Data)})
		}
		return out, err
	})
	switch {
	case !ok:
	case dice.IntN(callsPerKey) == 0:
		h.record(id, call{verb: "close"}, func() (answer, error) { return answer{}, s.CloseLog(ctx, id) })
	default:
		in := call{verb: "append", lane: fmt.Sprint("lane", dice.IntN(2)), data: fmt.Sprint(dice.IntN(2))}
		in.seq = max(read.lastSeq(in.lane)+[]int{0, 1, 1, 1, 1, 2}[dice.IntN(6)], 1)
		h.record(id, in, func() (answer, error) {
			e, err := s.Append(ctx, id, store.Append{Lane: in.lane, Seq: in.seq, Data: []byte(in.data)})
			return answer{offset: e.Offset}, err
		})
	}
}

func TestRecordsAndLogsAreLinearizableUnderFaults(t *testing.T) {
	t.Parallel()
	f := &fleet{t: t, redis: redistest.Start(t), dice: rand.New(rand.NewPCG(*seed, 0))}
	h := &history{byKey: map[string][]porcupine.Operation{}}
	var clients sync.WaitGroup
	var stopping atomic.Bool
	stop := func() {
		stopping.Store(true)
		clients.Wait()
	}
	defer stop()
	for i := range uint64(3) {
		tap := startTap(t, f.redis.Addr())
		s, err := redisstore.Open(t.Context(), tap.url(), slog.New(slog.DiscardHandler))
		check(t, err)
		t.Cleanup(func() { _ = s.Close() })
		f.taps = append(f.taps, tap)
		dice := rand.New(rand.NewPCG(*seed, i+1))
		for _, turn := range []func(context.Context){
			func(ctx context.Context) { h.changeRecord(ctx, s) },
			func(ctx context.Context) { h.extendLog(ctx, s, dice) },
		} {
			clients.Go(func() {
				for !stopping.Load() {
					// A deadline within an outage leaves writes on their way after their callers have gone.
					ctx, cancel := context.WithTimeout(t.Context(), *outage/2)
					turn(ctx)
					cancel()
					time.Sleep(rand.N(2 * time.Millisecond))
				}
			})
		}
	}

	faults := f.storeFaults()
	for i := range *storeFaults {
		faults[i%len(faults)].strike()
		for goal := h.turns.Load() + 2*callsPerKey; h.turns.Load() < goal; {
			time.Sleep(10 * time.Millisecond)
		}
	}
	stop()

	calls := 0
	for _, key := range slices.Sorted(maps.Keys(h.byKey)) {
		calls += len(h.byKey[key])
		if verdict := porcupine.CheckOperationsTimeout(contract, h.byKey[key], patience); verdict != porcupine.Ok {
			t.Fatalf("the history of %s is %s:\n%+v", key, verdict, h.byKey[key])
		}
	}
	t.Logf("%d faults; %d calls on %d keys, %d of them writes with no answer", *storeFaults, calls, len(h.byKey), h.unknown)
}
