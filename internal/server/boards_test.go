package server_test

import (
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/app"
)

var ratedExit = obj{"game": "exit", "rated": true}

// aQuarter is the pairs that a new guest must remove to be rated.
const aQuarter = 7

type stats struct {
	Played, Wins, CurrentStreak, BestStreak, Victories int
	WinRate                                            *float64
	FastestMs, FewestMoves, BestScore                  *int
	Rating                                             struct{ Value int }
}

func (n *node) stats(g guest, game string) stats {
	n.t.Helper()
	return answer[struct{ Stats map[string]stats }](n, "GET", "/api/v1/players/"+g.id, nil).Stats[game]
}

func (n *node) board(path string) message {
	n.t.Helper()
	return answer[message](n, "GET", "/api/v1/leaderboards/"+path, nil)
}

func namesOn(board message) []string {
	var names []string
	for _, e := range board.Entries {
		names = append(names, e.Player.Name)
	}
	return names
}

// alone enters the room for one that a POST to path makes, and waits for the deal.
func (n *node) alone(g guest, path string, body any) *client {
	n.t.Helper()
	c := n.join(g, answer[message](n, "POST", "/api/v1/"+path, body, g.auth()...).Room.Code, "")
	c.awaitBoard()
	return c
}

// setTime clears a solo game of Exit after a pause, and returns the result.
func (w *world) setTime(g guest, pause time.Duration) message {
	w.t.Helper()
	c := w.a.alone(g, "solo", exit)
	w.pass(pause)
	c.clear()
	defer c.hangUp()
	return c.await("result")
}

func TestThreeResignEquallyAndAFourthWins(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		_, cs := w.race(ratedExit, "Ann", "Bo", "Cy", "Di")
		w.pass(20 * time.Second)
		for _, c := range cs[:3] {
			c.advance(aQuarter)
			c.do("resign")
		}
		cs[3].clear()
		for i, s := range cs[0].await("result").Standings {
			want := []int{1612, 1463, 1463, 1463}[i]
			equal(t, s.Name+"'s rating", []any{s.Rating.Value, s.Rating.Change, s.Rating.Provisional}, []any{want, want - 1500, true})
			equal(t, s.Name+"'s profile", w.b.stats(guest{id: s.PlayerID}, "exit").Rating.Value, want)
		}
		top := w.b.board("exit/rating").Entries[0]
		equal(t, "the top", []any{top.Rank, top.Player.Name, top.Value, top.Provisional}, []any{1, "Di", 1612, true})
		equal(t, "victories", namesOn(w.b.board("exit/victories?period=week")), []string{"Di"})
		equal(t, "the other game", namesOn(w.b.board("fourteen/rating")), nil)
	})
}

func TestAnOpenBoardChanges(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		w.setTime(w.a.guest("Slow"), 4*time.Minute)
		live := w.b.connect(guest{}, "/api/v1/live")
		live.send(obj{"type": "subscribe", "topic": "leaderboards/exit/fastest?period=week"})
		first := live.await("leaderboard")
		equal(t, "at once", namesOn(first), []string{"Slow"})
		contains(t, "the topic", first.raw, `"topic":"leaderboards/exit/fastest?period=week"`)

		result := w.setTime(w.a.guest("Quick"), 20*time.Second)
		set := time.Now()
		board := live.await("leaderboard")
		if w.redis == nil {
			equal(t, "within a second", time.Since(set) <= time.Second, true)
		}
		equal(t, "after a new best", namesOn(board), []string{"Quick", "Slow"})
		equal(t, "the entry", []any{board.Entries[0].RaceID, int64(board.Entries[0].Value)}, []any{result.RaceID, *result.Standings[0].TimeMs})
		equal(t, "another difficulty", namesOn(w.b.board("exit/fastest?difficulty=hard")), nil)
	})
}

func TestEveryUnrankedRunSaysWhy(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		_, cs := w.gather(exit, "Too fast", "Just slow enough", "Hinted", "Resigned")
		cs[0].send(obj{"type": "add_bot", "level": "easy"})
		startRace(cs...)
		cs[2].do("hint")
		cs[3].do("resign")
		time.Sleep(10399 * time.Millisecond)
		cs[0].clear()
		time.Sleep(time.Millisecond)
		cs[1].clear()
		cs[2].clear()
		why := map[string]string{}
		for _, s := range cs[0].await("result").Standings {
			why[s.Unranked.Code] = s.Name
			equal(t, s.Name+" has a sentence", s.Unranked.Message != "", s.Unranked.Code != "")
		}
		equal(t, "reasons", why, map[string]string{
			"too_fast": "Too fast", "": "Just slow enough", "aided": "Hinted", "not_cleared": "Resigned", "bot": why["bot"],
		})
		equal(t, "the board", namesOn(w.b.board("exit/fastest")), []string{"Just slow enough"})
		equal(t, "an unranked clear is still a win", w.b.stats(cs[0].guest, "exit").Wins, 1)
	})
}

func TestAClearThatWasTooFastIsRatedLastAndBotsNotAtAll(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		_, cs := w.gather(ratedExit, "Cheat", "Bo")
		cs[0].send(obj{"type": "add_bot", "level": "expert"})
		startRace(cs...)
		cs[0].clear()
		w.pass(15 * time.Second)
		cs[1].clear()
		for _, s := range cs[0].await("result").Standings {
			equal(t, s.Name+" is rated", s.Rating != nil, !s.Bot)
		}
		board := w.b.board("exit/rating")
		equal(t, "ratings", []any{namesOn(board), board.Entries[0].Value}, []any{[]string{"Bo", "Cheat"}, 1605})
		equal(t, "victories", namesOn(w.b.board("exit/victories")), []string{"Bo"})
	})
}

func TestADealSeenBeforeIsPlayableAndUnranked(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		ann := w.a.guest("Ann")
		first := w.setTime(ann, 4*time.Minute)
		ghost := obj{"ghost": obj{"raceId": first.RaceID, "playerId": ann.id}}
		for _, again := range []func() *client{
			func() *client { return w.b.alone(ann, "solo", obj{"dealCode": first.DealCode}) },
			func() *client { return w.b.alone(ann, "solo", ghost) },
			func() *client { _, cs := w.race(obj{"dealCode": first.DealCode}, "Bo"); return cs[0] },
		} {
			c := again()
			w.pass(20 * time.Second)
			c.clear()
			result := c.await("result")
			equal(t, "the deal and why it is unranked", []string{result.DealCode, result.Standings[0].Unranked.Code}, []string{first.DealCode, "named_deal"})
		}
		fastest := w.b.board("exit/fastest").Entries
		equal(t, "the board", []any{len(fastest), fastest[0].RaceID}, []any{1, first.RaceID})
		onDeal := w.b.board("exit/deal?dealCode=" + first.DealCode).Entries
		equal(t, "the deal's board", []any{len(onDeal), onDeal[0].Unranked.Code, onDeal[1].Unranked.Code}, []any{2, "named_deal", ""})
		equal(t, "the time that a rehearsal does not replace", onDeal[1].RaceID, first.RaceID)
	})
}

func TestAQueenAndKingOfOneSuitAreADeadEnd(t *testing.T) {
	onBothStores(t, func(w *world) {
		c := w.a.alone(w.a.guest("Ann"), "solo", obj{"dealCode": "exit-Q6GK9JK7AASH"})
		for seed := uint64(0); ; seed++ {
			line := c.stumble(seed)
			end := c.position
			for _, play := range line {
				end, _ = end.Apply(play)
			}
			exposed := map[string]bool{}
			for _, pile := range end.Layout().Piles {
				if len(pile) > 0 {
					exposed[pile[len(pile)-1].String()] = true
				}
			}
			for _, suit := range "CDHS" {
				if pair := []string{"Q" + string(suit), "K" + string(suit)}; exposed[pair[0]] && exposed[pair[1]] {
					c.play(line...)
					move := c.next("remove")
					move["cards"] = pair
					contains(w.t, "the refusal", c.refused(move, "illegal_move").Message, "suit")
					c.awaitBoard()
					c.do("rescue")
					return
				}
			}
		}
	})
}

func TestBoardViews(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		w.setTime(w.a.guest("Stranger"), 11*time.Second)
		_, cs := w.race(exit, "Ann", "Bo")
		for _, c := range cs {
			time.Sleep(15 * time.Second)
			c.clear()
		}
		bo := cs[1]
		bo.await("result")
		equal(t, "rivals", namesOn(w.b.board("exit/fastest?rivalsOf="+bo.id)), []string{"Ann", "Bo"})
		equal(t, "around", namesOn(w.b.board("exit/fastest?limit=1&around="+bo.id)), []string{"Bo"})
		top := w.b.board("exit/fastest?limit=1&pin=" + bo.id)
		equal(t, "the top and my rank", []any{namesOn(top), top.Pinned.Rank}, []any{[]string{"Stranger"}, 3})
		equal(t, "the next page", namesOn(w.b.board("exit/fastest?cursor="+*top.NextCursor)), []string{"Ann", "Bo"})

		for path, status := range map[string]int{
			"snap/rating": 404, "exit/best": 404, "exit/rating?period=week": 400, "exit/fastest?period=year": 400,
			"exit/daily?day=today": 400, "exit/deal": 400, "fourteen/deal?dealCode=exit-7K3M9QX2AB4D": 400, "exit/rating?around=me": 400,
		} {
			equal(t, path, w.a.call("GET", "/api/v1/leaderboards/"+path, nil).status, status)
		}
		w.passIdly(8 * 24 * time.Hour)
		equal(t, "next week", namesOn(w.b.board("exit/fastest?period=week")), nil)
	})
}

func TestQuickMatchPrefersTheNearestRating(t *testing.T) {
	inFakeTime(t, func(w *world) {
		var winners, losers []guest
		for range 2 {
			_, cs := w.race(ratedExit, "Winner", "Loser")
			w.pass(15 * time.Second)
			cs[0].clear()
			cs[1].clear()
			cs[0].await("result")
			winners, losers = append(winners, cs[0].guest), append(losers, cs[1].guest)
		}
		w.a.join(losers[0], w.a.makeRoom(losers[0], publicExit), "")
		strong := w.a.makeRoom(winners[0], publicExit)
		w.a.join(winners[0], strong, "")
		equal(w.t, "room", w.b.quickMatch(winners[1], "exit"), strong)
	})
}

func TestAdministration(t *testing.T) {
	const token = "an-operator's-secret"
	onBothStores(t, func(w *world) {
		t := w.t
		ann := w.a.guest("Ann")
		honest, dubious := w.setTime(ann, 4*time.Minute), w.setTime(ann, 11*time.Second)
		admin := func(path string, body obj, token string) int {
			return w.b.call("POST", "/api/v1/admin/"+path, body, "Authorization", "Bearer "+token).status
		}
		remove := "races/" + dubious.RaceID + "/remove"
		equal(t, "with no token and with a player's", []int{admin(remove, nil, ""), admin(remove, nil, ann.token)}, []int{401, 401})
		equal(t, "someone else's result", admin(remove, obj{"playerId": "nobody"}, token), 404)
		equal(t, "removing", admin(remove, obj{"playerId": ann.id}, token), 204)
		equal(t, "the board's race", w.a.board("exit/fastest").Entries[0].RaceID, honest.RaceID)
		equal(t, "played", w.a.stats(ann, "exit").Played, 1)
		equal(t, "the race", answer[message](w.a, "GET", "/api/v1/races/"+dubious.RaceID, nil).Standings[0].Unranked.Code, "removed")

		equal(t, "renaming", admin("players/"+ann.id+"/rename", obj{"name": "Renamed"}, token), 204)
		equal(t, "the board", namesOn(w.a.board("exit/fastest")), []string{"Renamed"})
		equal(t, "an old race", answer[message](w.a, "GET", "/api/v1/races/"+honest.RaceID, nil).Standings[0].Name, "Renamed")

		code := w.a.makeRoom(ann, exit)
		playing := w.a.join(ann, code, "")
		equal(t, "banning", admin("players/"+ann.id+"/ban", obj{"banned": true}, token), 204)
		equal(t, "her socket on the other node", playing.awaitClose(), 4504)
		equal(t, "a new socket", w.a.connect(ann, "/api/v1/rooms/"+code+"/ws").awaitClose(), 4504)
		equal(t, "a new room", w.a.call("POST", "/api/v1/solo", exit, ann.auth()...).code(), "forbidden")
		equal(t, "the board", namesOn(w.a.board("exit/fastest")), nil)
	}, func(c *app.Config) { c.AdminToken = token })
}

func TestAdministrationIsOffWithoutAToken(t *testing.T) {
	inFakeTime(t, func(w *world) {
		ann := w.a.guest("Ann")
		r := w.a.call("POST", "/api/v1/admin/players/"+ann.id+"/ban", obj{"banned": true}, "Authorization", "Bearer ")
		equal(w.t, "status", r.status, 404)
	})
}
