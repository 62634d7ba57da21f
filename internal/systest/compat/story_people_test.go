package compat

import (
	"net/http"
	"strings"
	"time"
)

func (s *story) befriend() {
	for _, pair := range [][2]guest{{s.hal, s.ivy}, {s.ivy, s.jo}, {s.jo, s.hal}, {s.eve, s.hal}} {
		s.put(pair[0], "me/friends/"+pair[1].ID)
		s.put(pair[1], "me/friends/"+pair[0].ID)
	}
	s.put(s.Bob, "me/friends/"+s.ivy.ID)
	s.put(s.jo, "me/blocks/"+s.cy.ID)
}

// clubNight is a race in which the host starts late, Jo is on another page, and Mo leaves before the deal.
func (s *story) clubNight() {
	const handicap = 20 * time.Second
	s.club = s.open(s.hal, "rooms", object{"game": "exit", "title": "Club night", "hostStarts": true, "finishWindowS": 200})
	s.post(s.hal, "invitations", object{"playerId": s.jo.ID, "roomCode": s.club})
	s.openScreen("rooms/"+s.club, object{"showsInvite": true})

	hal, ivy, mo := s.join(s.hal, s.club), s.join(s.ivy, s.club), s.join(s.mo, s.club)
	s.connect(s.jo, s.club, "?away=1").sync()
	s.join(s.cy, s.club).send("say", object{"text": "You are all too slow"})
	line := at[[]any](ivy.await("chat"), "lines")[0]
	s.post(s.ivy, "reports", object{"playerId": s.cy.ID, "reason": "chat", "roomCode": s.club, "lineId": at[any](line, "id")})
	hal.send("kick", object{"playerId": s.cy.ID})
	hal.send("settings", object{"chat": "reactions"})
	for _, g := range []guest{s.hal, s.mo} {
		hal.send("start_delay", object{"playerId": g.ID, "startDelayS": handicap.Seconds()})
	}
	hal.send("start", nil)
	ivy.takeBoard("exit").advance(2)
	mo.leave()
	ivy.do("resign")
	s.pass(handicap)
	hal = s.join(s.hal, s.club).takeBoard("exit")
	hal.clear()
	s.finish(hal)
}

func (s *story) openScreen(of string, body object) {
	s.screens = append(s.screens, at[string](s.post(s.hal, of+"/screen", body), "id"))
}

// reachLimits has Ivy beat Jo more often than counts in a day, after a race that counts for
// neither. The first win is then removed and restored, and the last is removed.
func (s *story) reachLimits() {
	code := s.open(s.ivy, "rooms", object{"game": "exit", "rated": true})
	ivy, jo := s.join(s.ivy, code), s.join(s.jo, code)
	start("exit", ivy, jo)
	ivy.do("resign")
	jo.do("resign")
	s.finish(ivy)

	var wins []string
	for range 7 {
		start("exit", ivy, jo)
		jo.advance(7)
		jo.do("resign")
		ivy.clear()
		s.finish(ivy)
		wins = append(wins, ivy.raceID)
	}
	s.post(s.jo, "reports", object{"playerId": s.ivy.ID, "reason": "cheating", "raceId": wins[6], "text": "Too good?"})
	for _, action := range []string{wins[0] + "/remove", wins[0] + "/restore", wins[6] + "/remove"} {
		s.post(operator, "admin/races/"+action, object{"playerId": s.ivy.ID})
	}
	s.call(s.ivy, http.MethodGet, "me/friends", nil) // their records are stored when they are first asked for
	s.call(s.jo, http.MethodGet, "me/friends", nil)
}

func (s *story) moderate() {
	s.post(s.hal, "reports", object{"playerId": s.Bob.ID, "reason": "name"})
	_, code, _ := strings.Cut(at[string](s.post(operator, "admin/links", object{}), "url"), "#code=")
	s.post(s.mo, "moderators", object{"code": code})

	s.call(s.mo, http.MethodGet, "admin/bans", nil) // the first list stores that the lists are complete
	s.post(operator, "admin/players/"+s.Dee.ID+"/ban", object{"banned": true})
	s.post(s.mo, "admin/players/"+s.Bob.ID+"/rename", object{"name": "Robert"})
	s.post(s.mo, "admin/players/"+s.Bob.ID+"/reports", object{"dismissed": true})
	s.post(s.mo, "admin/players/"+s.cy.ID+"/boards", object{"offBoards": true})
	s.post(s.mo, "admin/cups/"+s.cups[len(s.cups)-1]+"/hide", object{"hidden": true})
	s.call(s.eve, http.MethodDelete, "me", nil)
}
