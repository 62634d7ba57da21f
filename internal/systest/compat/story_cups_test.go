package compat

import "time"

// cupCast is the cups that a story leaves unfinished.
type cupCast struct {
	Hal guest `json:"hal"`
	Ivy guest `json:"ivy"`
	// Live waits for Hal to start its second and last round, of Nestor. Ivy has 2 points, and he has none.
	Live string `json:"live"`
	// Teams is an any-time cup. Hal has cleared its first round, a deleted player has given up, and Ivy is on her way.
	Teams string `json:"teams"`
	// Duel waits for Ivy, after Hal gave up with a few cards removed.
	Duel string `json:"duel"`
	// League is the first cup of a series.
	League string `json:"league"`
}

func (s *story) newCup(as guest, path string, body object) string {
	s.cups = append(s.cups, at[string](s.post(as, path, body), "cup", "id"))
	return s.cups[len(s.cups)-1]
}

func rounds(games ...string) (all []object) {
	for _, game := range games {
		all = append(all, object{"game": game})
	}
	return all
}

// giveUpRound makes some plays at a round of Exit, and resigns.
func (s *story) giveUpRound(as guest, cup string, plays int) {
	c := s.attemptRound(as, cup, 1, "exit")
	c.advance(plays)
	c.do("resign")
	s.finish(c)
}

// openLeague makes two series whose first cups end overnight. Nobody races the weekly one.
func (s *story) openLeague() {
	body := object{"title": "League", "pace": "anytime", "rounds": rounds("exit"), "endsAt": sunday.Add(4 * time.Hour), "timeZone": "America/Phoenix"}
	body["repeat"], body["teams"] = "daily", []string{"Reds", "Blues"}
	s.Cups.League = s.newCup(s.hal, "cups", body)
	s.post(s.ivy, "cups/"+s.Cups.League+"/entries", object{"team": "Blues"})
	s.giveUpRound(s.ivy, s.Cups.League, 2)
	s.giveUpRound(s.hal, s.Cups.League, 1)

	body["repeat"] = "weekly"
	s.newCup(s.jo, "cups", body)
}

// knockout is a live cup with a void round, in which Cy is disqualified and Jo drops out.
func (s *story) knockout() {
	id := s.newCup(s.hal, "cups", object{
		"title": "Knockout", "description": "Last one in wins.\nNo hints.", "pace": "live", "format": "knockout", "public": true,
		"rounds": rounds("fourteen", "pyramid", "exit"), "hostStarts": true, "rated": true, "finishWindowS": 120, "breakS": 5,
	})
	code := s.cupRoom(id)
	s.rooms = append(s.rooms, code)
	s.post(s.cy, "cups/"+id+"/entries", nil)
	s.put(s.hal, "cups/"+id+"/disqualified/"+s.cy.ID)
	s.put(s.hal, "cups/"+id+"/rounds/2/void")

	hal, ivy, jo := s.join(s.hal, code), s.join(s.ivy, code), s.join(s.jo, code)
	hal.startRound(1, "fourteen", ivy, jo)
	jo.do("resign")
	ivy.advance(1)
	ivy.do("resign")
	hal.clear()
	s.finish(hal)

	hal.startRound(3, "exit", ivy)
	hal.do("resign")
	ivy.advance(1)
	ivy.do("resign")
	s.finish(hal)
}

func (s *story) openLiveCup() {
	s.Cups.Hal, s.Cups.Ivy = s.hal, s.ivy
	s.Cups.Live = s.newCup(s.hal, "cups", object{"title": "Two rounds", "pace": "live", "rounds": rounds("exit", "nestor"), "hostStarts": true})
	s.openScreen("cups/"+s.Cups.Live, nil)
	code := s.cupRoom(s.Cups.Live)
	s.rooms = append(s.rooms, code)

	hal, ivy := s.join(s.hal, code), s.join(s.ivy, code)
	hal.startRound(1, "exit", ivy)
	hal.do("resign")
	ivy.clear()
	s.finish(hal)
}

func (s *story) openTeamCup() {
	s.Cups.Teams = s.newCup(s.hal, "cups", object{
		"title": "Teams", "pace": "anytime", "rounds": rounds("exit", "nestor"), "teams": 2, "public": true,
		"timeLimitS": 1800, "endsAt": monday.Add(8 * time.Hour),
	})
	s.post(s.hal, "invitations", object{"playerId": s.jo.ID, "cupId": s.Cups.Teams})
	s.post(s.ivy, "cups/"+s.Cups.Teams+"/entries", nil)
	s.giveUpRound(s.eve, s.Cups.Teams, 1)
	hal := s.attemptRound(s.hal, s.Cups.Teams, 1, "exit")
	hal.clear()
	s.finish(hal)
	s.put(s.hal, "cups/"+s.Cups.Teams+"/closed")
}

// duels has one that ends, and whose winner's result is removed, and one that waits.
func (s *story) duels() {
	ended := s.newCup(s.jo, "duels", object{"playerId": s.hal.ID})
	s.giveUpRound(s.hal, ended, 1)
	s.giveUpRound(s.jo, ended, 2)
	s.post(operator, "admin/races/"+s.races[len(s.races)-1]+"/remove", object{})

	s.Cups.Duel = s.newCup(s.hal, "duels", object{"playerId": s.ivy.ID})
	s.giveUpRound(s.hal, s.Cups.Duel, 3)
}

// announceCups makes cups for Friday. Dee is then banned, Eve deletes herself, and Cy's is hidden.
func (s *story) announceCups() {
	for _, g := range []guest{s.Dee, s.eve, s.cy} {
		id := s.newCup(g, "cups", object{
			"title": "Friday", "pace": "live", "rounds": rounds("exit"), "startsAt": monday.AddDate(0, 0, 4), "public": true,
		})
		s.post(s.jo, "cups/"+id+"/entries", nil)
		s.rooms = append(s.rooms, s.cupRoom(id))
	}
}
