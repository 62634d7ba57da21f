package server_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"os"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/impatience-race/impatience/internal/app"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

// mortal is a node's store that lets only so many more writes through. From then
// on the other nodes see what they would if this one had been killed.
type mortal struct {
	store.Store
	writes atomic.Int64
}

var errDead = store.Unavailable(errors.New("this node is dead"))

// makeMortal replaces node a with one that can be made to die.
func (w *world) makeMortal() *mortal {
	m := &mortal{Store: w.open()}
	m.writes.Store(math.MaxInt64)
	w.a.stop()
	w.a = w.newNode(m)
	return m
}

func (m *mortal) dead() bool { return m.writes.Load() < 0 }

func (m *mortal) write(do func() error) error {
	if m.writes.Add(-1) < 0 {
		return errDead
	}
	return do()
}

func (m *mortal) Put(ctx context.Context, key string, value []byte, expect store.Version, ttl time.Duration) (v store.Version, err error) {
	err = m.write(func() error { v, err = m.Store.Put(ctx, key, value, expect, ttl); return err })
	return v, err
}

func (m *mortal) Append(ctx context.Context, id string, a store.Append) (e store.Entry, err error) {
	err = m.write(func() error { e, err = m.Store.Append(ctx, id, a); return err })
	return e, err
}

func (m *mortal) CloseLog(ctx context.Context, id string) error {
	return m.write(func() error { return m.Store.CloseLog(ctx, id) })
}

func (m *mortal) SetRank(ctx context.Context, ranking string, r store.Ranked, v store.Version) error {
	return m.write(func() error { return m.Store.SetRank(ctx, ranking, r, v) })
}

func (m *mortal) RemoveRank(ctx context.Context, ranking, member string, v store.Version) error {
	return m.write(func() error { return m.Store.RemoveRank(ctx, ranking, member, v) })
}

func (m *mortal) Publish(ctx context.Context, topic string, notice []byte) error {
	return m.write(func() error { return m.Store.Publish(ctx, topic, notice) })
}

func TestADeadNodesPlayersGoOffline(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		m := w.makeMortal()
		abandoned, _ := w.gather(publicExit, "Alone")
		shared, cs := w.gather(publicExit, "Ann", "Bo")
		equal(t, "the list", w.b.listRooms(""), []string{shared, abandoned})

		m.writes.Store(0)
		time.Sleep(10 * time.Second)
		equal(t, "the list", w.b.listRooms(""), []string{shared})
		equal(t, "online", w.b.getRoom(shared).member(cs[0].id).Online, false)
		cs[1].awaitRoom(func(r room) bool { return r.HostID == cs[1].id })
	})
}

func TestPlayersOfANodeThatWasOnlyCutOffComeBackOnline(t *testing.T) {
	inFakeTime(t, func(w *world) {
		m := w.makeMortal()
		code, cs := w.gather(exit, "Ann", "Bo")
		w.a.join(guest{}, code, "")
		m.writes.Store(0)
		cs[1].awaitRoom(func(r room) bool { return !r.member(cs[0].id).Online })
		m.writes.Store(math.MaxInt64)
		cs[1].awaitRoom(func(r room) bool { return r.member(cs[0].id).Online && r.Audience == 1 })
	})
}

func TestARaceEndsOnceWhereverItsNodeDies(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		for writes, died := int64(1), true; died; writes++ {
			m := w.makeMortal()
			ann, bo := w.a.guest("Ann"), w.a.guest("Bo")
			code := w.a.makeRoom(ann, obj{"game": "exit", "rated": true, "timeLimitS": 30})
			cs := []*client{w.a.join(ann, code, ""), w.a.join(bo, code, "")}
			startRace(cs...)
			cs[1].advance(aQuarter)
			time.Sleep(15 * time.Second)
			cs[0].clear()
			time.Sleep(time.Second / 2)
			synctest.Wait() // for any other write of this instant, which would spend the move's

			m.writes.Store(writes)
			cs[1].do("resign")
			time.Sleep(time.Second / 4)
			died = m.dead()
			m.writes.Store(0)
			time.Sleep(20 * time.Second)

			when := fmt.Sprintf(" after dying at write %d", writes)
			equal(t, "the winner"+when, answer[message](w.b, "GET", "/api/v1/races/"+cs[0].raceID, nil).Standings[0].PlayerID, ann.id)
			equal(t, "the series"+when, fmt.Sprint(w.b.getRoom(code).Series), fmt.Sprintf("{1  [{%s 1}]}", ann.id))
			stats := w.b.stats(ann, "exit")
			equal(t, "the winner's races and rating"+when, []int{stats.Played, stats.Victories, stats.Rating.Value}, []int{1, 1, 1605})
			equal(t, "the loser's races"+when, w.b.stats(bo, "exit").Played, 1)
			for board, value := range map[string]int{"fastest": 15_000, "victories": 1, "rating": 1605} {
				equal(t, board+when, w.b.board("exit/"+board+"?pin="+ann.id).Pinned.Value, value)
			}
			_, due, err := w.open().Range(t.Context(), "due", 0, 1)
			check(t, err)
			equal(t, "races still due"+when, due, 0)
		}
	})
}

func TestAHalfEndedRaceDoesNotWaitForItsTimeLimit(t *testing.T) {
	inFakeTime(t, func(w *world) {
		m := w.makeMortal()
		ann := w.a.guest("Ann")
		c := w.a.join(ann, w.a.makeRoom(ann, obj{"game": "exit", "timeLimitS": 1800}), "")
		startRace(c)
		time.Sleep(time.Second / 2)
		m.writes.Store(2) // the move, and the first step of ending
		c.do("resign")
		time.Sleep(5 * time.Second)
		equal(w.t, "races counted", w.b.stats(ann, "exit").Played, 1)
	})
}

func (w *world) tellRedis(command ...any) {
	w.t.Helper()
	options, err := redis.ParseURL(w.redis.URL())
	check(w.t, err)
	admin := redis.NewClient(options)
	defer admin.Close()
	check(w.t, admin.Do(w.t.Context(), command...).Err())
}

func TestAFullRedisIsNamedInTheLogAndLosesNothing(t *testing.T) {
	log, err := os.CreateTemp(t.TempDir(), "log")
	check(t, err)
	t.Cleanup(func() { _ = log.Close() })
	onRedis(t, func(w *world) {
		_, cs := w.race(exit, "Ann")
		ann := cs[0]
		ann.advance(3)
		w.tellRedis("CONFIG", "SET", "maxmemory", "1")
		ann.refused(ann.next("undo"), "unavailable")
		logged, err := os.ReadFile(log.Name())
		check(t, err)
		contains(t, "the log", string(logged), "maxmemory")
		equal(t, "a new player", w.b.call("POST", "/api/v1/players", nil).status, 503)

		w.tellRedis("CONFIG", "SET", "maxmemory", "0")
		ann.clear()
		equal(t, "moves", ann.await("result").Standings[0].Moves, 26)
	}, func(c *app.Config) { c.Log = slog.New(slog.NewTextHandler(log, nil)) })
}

// Restarting Redis from a snapshot loses acknowledged moves and reuses their
// offsets, exactly as promoting a lagging replica does.
func TestMovesLostInAFailoverAreSentAgain(t *testing.T) {
	onRedis(t, func(w *world) {
		t := w.t
		w.useRedis("appendonly no")
		_, cs := w.race(exit, "Ann", "Bo")
		ann, bo := cs[0], cs[1]
		line := ann.solution()
		ann.play(line[:2]...)

		w.tellRedis("SAVE")
		ann.play(line[2:6]...)
		bo.awaitProgress(ann.id, 40)
		w.redis.Restart()

		for _, play := range line[:5] {
			bo.sendUntilStored(bo.next("remove", play.Cards()...))
			bo.seq++
		}
		equal(t, "the board that says what was lost", ann.awaitBoard().Seq, 2)
		bo.awaitProgress(ann.id, 48)
		ann.play(line[2:]...)
		bo.do("resign")
		result := bo.await("result")
		equal(t, "moves", []int{result.Standings[0].Moves, result.Standings[1].Moves}, []int{26, 6})
	})
}

func TestARaceGoesOnThroughARealFailover(t *testing.T) {
	for name, start := range map[string]func(*testing.T) (url string, failOver func()){
		"sentinel": func(t *testing.T) (string, func()) {
			t.Helper()
			s := redistest.StartSentinel(t)
			return s.URL(), s.Failover
		},
		"cluster": func(t *testing.T) (string, func()) {
			t.Helper()
			c := redistest.StartCluster(t)
			return c.URL(), func() {
				for shard := range c.Shards { // the race's keys are spread over all of them
					c.Failover(shard)
				}
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			onRedis(t, func(w *world) {
				url, failOver := start(t)
				w.open = func() store.Store { return w.openRedis(url) }
				w.passIdly(0)
				_, cs := w.race(ratedExit, "Ann", "Bo")
				ann, bo := cs[0], cs[1]
				line := ann.solution()
				w.pass(15 * time.Second)
				ann.play(line[:10]...)
				bo.advance(aQuarter)
				failOver()

				for _, play := range line[10:] {
					ann.sendUntilStored(ann.next("remove", play.Cards()...))
					ann.seq++
				}
				bo.sendUntilStored(bo.next("resign"))
				result := bo.await("result")
				equal(t, "the result on the other node", ann.await("result").raw, result.raw)
				equal(t, "the winner's moves", result.Standings[0].Moves, 26)
				equal(t, "the board", namesOn(w.b.board("exit/rating")), []string{"Ann", "Bo"})
			})
		})
	}
}
