package server_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/impatience-race/impatience/internal/store/testbed"
)

const rudeName = "Rudeword"

// takedowns are the ways in which a name goes, each with the name that takes its place.
var takedowns = map[string]func(*node, guest) string{
	"ban": func(n *node, g guest) string {
		n.as(moderator, "POST", "admin/players/"+g.id+"/ban", obj{"banned": true}, 204)
		return "Removed player"
	},
	"rename": func(n *node, g guest) string {
		n.as(moderator, "POST", "admin/players/"+g.id+"/rename", obj{"name": "Quiet Otter"}, 204)
		return "Quiet Otter"
	},
	"deletion": func(n *node, g guest) string {
		n.as(g, "DELETE", "me", nil, 204)
		return "Deleted player"
	},
}

// chatOnScreen returns the lines that a client has been sent and not told to remove, as "NAME: TEXT".
func (c *client) chatOnScreen() []string {
	type line struct {
		ID                   int
		PlayerID, Name, Text string
	}
	var lines []line
	for _, heard := range append(c.all("chat"), c.all("chat_edit")...) {
		var m struct {
			Lines   []line
			Removed []int
			Names   map[string]string
		}
		check(c.t, json.Unmarshal([]byte(heard.raw), &m))
		lines = slices.DeleteFunc(append(lines, m.Lines...), func(l line) bool { return slices.Contains(m.Removed, l.ID) })
		for i, l := range lines {
			if name, renamed := m.Names[l.PlayerID]; renamed {
				lines[i].Name = name
			}
		}
	}
	shown := []string{}
	for _, l := range lines {
		shown = append(shown, l.Name+": "+l.Text)
	}
	return shown
}

func (c *client) latest(kind string) string {
	c.t.Helper()
	all := c.all(kind)
	if len(all) == 0 {
		c.t.Fatalf("no %s message has come", kind)
	}
	return all[len(all)-1].raw
}

// speak says a line, and gives it a second to arrive.
func (c *client) speak(text string) {
	c.send(say(text, ""))
	time.Sleep(time.Second)
}

func hasNoRudeName(t *testing.T, what, text string) {
	t.Helper()
	if strings.Contains(text, rudeName) {
		t.Errorf("%s still has the name: %s", what, text)
	}
}

func TestATakedownClearsEveryScreenWithinTwoSecondsThoughEveryNoticeIsLost(t *testing.T) {
	for name, takeDown := range takedowns {
		t.Run(name, func(t *testing.T) {
			inFakeTime(t, func(w *world) {
				t := w.t
				flaky := &testbed.Faulty{Store: w.open()}
				w.b = w.newNode(flaky)
				code, cs := w.race(obj{"game": "exit", "public": true}, rudeName, "Bo")
				rude, bo := cs[0], cs[1]
				rude.speak("you stink")
				bo.speak("steady on")
				time.Sleep(30 * time.Second)
				rude.clear()
				bo.do("resign")
				bo.await("result")
				live := w.b.connect(guest{}, "/api/v1/live")
				for _, topic := range []string{"rooms", "leaderboards/exit/fastest", "names?ids=" + bo.id + "," + rude.id} {
					live.send(obj{"type": "subscribe", "topic": topic})
				}
				time.Sleep(time.Second)
				for _, kind := range []string{"rooms", "leaderboard", "names"} {
					contains(t, kind, live.latest(kind), rudeName)
				}

				flaky.Deaf.Store(true)
				instead := takeDown(w.a, rude.guest)
				time.Sleep(2*time.Second - time.Millisecond)
				synctest.Wait()
				equal(t, "the chat", bo.chatOnScreen(), []string{"Bo: steady on"})
				hasNoRudeName(t, "the room", bo.latest("room"))
				for _, kind := range []string{"rooms", "leaderboard", "names"} {
					hasNoRudeName(t, kind, live.latest(kind))
				}
				contains(t, "the names", live.latest("names"), instead)

				late := w.b.join(guest{}, code, "")
				late.await("chat")
				equal(t, "a late arrival's chat", late.chatOnScreen(), []string{"Bo: steady on"})
				contains(t, "a late arrival's result", late.await("result").raw, instead)
				for _, path := range []string{"/api/v1/races/" + bo.raceID, "/api/v1/players/" + rude.id, "/players/" + rude.id, "/races/" + bo.raceID} {
					hasNoRudeName(t, path, string(w.b.call("GET", path, nil).body))
				}
			}, withModerator)
		})
	}
}

func TestATakedownReachesARoomThatWasEmptyAtTheTime(t *testing.T) {
	for name, takeDown := range takedowns {
		t.Run(name, func(t *testing.T) {
			inFakeTime(t, func(w *world) {
				code, cs := w.gather(exit, rudeName, "Bo")
				cs[0].speak("you stink")
				cs[1].speak("steady on")
				cs[0].hangUp()
				cs[1].hangUp()
				time.Sleep(time.Second)
				takeDown(w.a, cs[0].guest)
				time.Sleep(2 * time.Minute)

				for _, path := range []string{"/api/v1/rooms/" + code, "/r/" + code, "/api/v1/me/rooms"} {
					hasNoRudeName(w.t, path, string(w.b.call("GET", path, nil, cs[1].auth()...).body))
				}
				late := w.b.join(guest{}, code, "")
				late.await("chat")
				for _, m := range late.all("") {
					hasNoRudeName(w.t, "a late arrival's "+m.Type, m.raw)
				}
				equal(w.t, "their chat", late.chatOnScreen(), []string{"Bo: steady on"})
			}, withModerator)
		})
	}
}

func TestABanTakesTheOwnersTitleAndLinesThatTheStoreNoLongerHas(t *testing.T) {
	inFakeTime(t, func(w *world) {
		_, cs := w.gather(obj{"game": "exit", "title": rudeName + " rules"}, rudeName, "Bo")
		rude, bo := cs[0], cs[1]
		rude.speak("you stink")
		for range 60 {
			bo.speak("la")
		}
		takedowns["ban"](w.a, rude.guest)
		bo.await("chat_edit")
		equal(w.t, "the chat", bo.chatOnScreen(), slices.Repeat([]string{"Bo: la"}, 60))
		time.Sleep(time.Second)
		hasNoRudeName(w.t, "the room", bo.latest("room"))
	}, withModerator)
}

func TestAPlayerWhomAModeratorRenamedCanSpeakAgain(t *testing.T) {
	inFakeTime(t, func(w *world) {
		_, cs := w.gather(exit, "Ann", rudeName)
		cs[1].speak("you stink")
		takedowns["rename"](w.a, cs[1].guest)
		time.Sleep(time.Second)
		cs[1].speak("sorry")
		time.Sleep(time.Minute)
		equal(w.t, "the chat", cs[0].chatOnScreen(), []string{"Quiet Otter: sorry"})
	}, withModerator)
}

func TestAKickRemovesThatPersonsChatForGood(t *testing.T) {
	onBothStores(t, func(w *world) {
		code, cs := w.gather(exit, "Ann", "Bo", rudeName)
		ann, bo, rude := cs[0], cs[1], cs[2]
		rude.send(say("you stink", ""))
		ann.await("chat")
		bo.await("chat")
		ann.send(obj{"type": "kick", "playerId": rude.id})
		bo.await("chat_edit")
		ann.send(obj{"type": "readmit", "playerId": rude.id})
		ann.send(say("that is better", ""))
		bo.await("chat")
		late := w.b.join(guest{}, code, "")
		late.await("chat")
		for _, c := range []*client{bo, late} {
			equal(w.t, "the chat", c.chatOnScreen(), []string{"Ann: that is better"})
		}
	})
}

func TestChatFollowsAnOrdinaryRename(t *testing.T) {
	inFakeTime(t, func(w *world) {
		code, cs := w.gather(exit, "Ann", "Bo")
		cs[0].speak("hello")
		cs[0].send(obj{"type": "rename", "name": "Annie"})
		cs[1].await("chat_edit")
		late := w.b.join(guest{}, code, "")
		late.await("chat")
		for _, c := range []*client{cs[1], late} {
			equal(w.t, "the chat", c.chatOnScreen(), []string{"Annie: hello"})
		}
	})
}

func TestARoomsChatIsOnReactionsOrOff(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		_, cs := w.race(obj{"game": "exit", "chat": "reactions"}, "Ann", "Bo")
		ann, bo := cs[0], cs[1]
		clap := obj{"type": "react", "reaction": "clap"}
		choose := func(mode string) {
			ann.send(obj{"type": "settings", "chat": mode})
			time.Sleep(time.Second)
			contains(t, "the room", bo.latest("room"), `"chat":"`+mode+`"`)
		}
		contains(t, "a line", bo.refused(say("hi", "k"), "forbidden").raw, `"key":"k"`)
		bo.send(clap)
		ann.await("reaction")

		choose("off")
		bo.refused(say("hi", ""), "forbidden")
		bo.refused(clap, "forbidden")
		bo.refused(obj{"type": "settings", "chat": "on"}, "not_host")
		contains(t, "an unknown mode", ann.refused(obj{"type": "settings", "chat": "loud"}, "bad_request").Message, "on, reactions or off")

		choose("on")
		bo.speak("hi")
		equal(t, "the chat", ann.chatOnScreen(), []string{"Bo: hi"})
	})
}

func TestTheNamesTopicRefusesWhatIsNotAListOfIDs(t *testing.T) {
	inFakeTime(t, func(w *world) {
		live := w.a.connect(guest{}, "/api/v1/live")
		for _, topic := range []string{"names", "names?ids=ann", "names?ids=" + w.a.guest("Ann").id + ","} {
			live.refused(obj{"type": "subscribe", "topic": topic}, "bad_request")
		}
	})
}
