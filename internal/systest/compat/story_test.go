package compat

import (
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/store/keys"
)

// The story runs over the turn of a day and a week, in less time than a room is kept.
var (
	sunday = time.Date(2100, time.January, 3, 20, 0, 0, 0, time.UTC)
	monday = sunday.Add(13 * time.Hour)
)

// cast is what the tests need to know of a story to play on from it.
type cast struct {
	// Ann and Bob have raced rated games of Exit in the room Series, and Ann has a
	// game of Nestor unfinished. Fay and Gus are racing Fourteen Out in the room
	// UnderWay. Dee is banned, and has a rating in Fourteen Out.
	Ann      guest  `json:"ann"`
	Bob      guest  `json:"bob"`
	Dee      guest  `json:"dee"`
	Fay      guest  `json:"fay"`
	Gus      guest  `json:"gus"`
	Series   string `json:"series"`
	UnderWay string `json:"underWay"`

	// Invite lets a new player in when the site has joinCode.
	Invite string  `json:"invite,omitzero"`
	Cups   cupCast `json:"cups,omitzero"`
}

// story is play that leaves every kind of thing in the store.
type story struct {
	*site
	cast
	cy, eve, annsPhone guest // Cy is kicked from Series, and Eve deletes herself
	hal, ivy, jo, mo   guest // three friends, and a moderator
	recoveryCodes      []string

	rooms, races, cups, screens []string
	club                        string // Hal's room
	challenge                   string // the race whose winner, Ann, has had her ghost raced
	unfinished                  string // Ann's room
}

func tell(s *site) *story {
	st := &story{site: s}
	for _, scene := range []func(){
		st.arrive, st.operate, st.befriend, st.openSeries, st.dailies, st.openLeague,
		func() { s.store.AdvanceClock(monday) },
		st.continueSeries, st.dailies, st.raceBots, st.quickMatch, st.runOutOfTime, st.rush, st.rerun, st.giveUp,
		st.clubNight, st.reachLimits, st.knockout, st.openLiveCup, st.openTeamCup, st.duels, st.announceCups, st.moderate,
		// Reviews are stored when they are first asked for, which keeps a later solver out of the answers.
		st.review,
		// Rooms forget the absent after some minutes, which must not end while a test runs.
		func() { s.pass(time.Hour) },
	} {
		scene()
		s.closeTabs()
		s.finishJobs()
	}
	st.leaveUnfinished()
	s.finishJobs()
	return st
}

// finishJobs waits for the jobs that are due, which would otherwise change answers as a test asks for them.
func (s *site) finishJobs() {
	s.t.Helper()
	for queue, horizon := range map[string]time.Duration{
		keys.DueRaces: 0, keys.DueCups: 0, keys.DuePlayers: 0, keys.DueAmendments: 0,
		keys.DueEvidence: time.Hour, // a job in hand is put off
	} {
		s.until("the jobs in "+queue, func() bool {
			jobs, err := s.store.RangeUpTo(s.t.Context(), queue, s.store.Now().Add(horizon).UnixMilli(), 1)
			check(s.t, err)
			return len(jobs) == 0
		})
	}
}

func (s *story) open(as guest, path string, body object) string {
	code := s.room(as, path, body)
	s.rooms = append(s.rooms, code)
	return code
}

// finish waits for the end of a tab's race.
func (s *story) finish(c *tab) {
	c.result()
	s.races = append(s.races, c.raceID)
}

func (s *story) arrive() {
	s.Ann = s.signIn("players", object{"name": "Ann", "timeZone": "America/Phoenix"})
	for name, g := range map[string]*guest{
		"Bob": &s.Bob, "Cy 🂡": &s.cy, "Dee": &s.Dee, "Eve": &s.eve, "Faÿ": &s.Fay, "Gus": &s.Gus,
		"Hal": &s.hal, "Ivy": &s.ivy, "Jo": &s.jo, "Mo": &s.mo,
	} {
		*g = s.newPlayer(name)
	}
	for _, g := range []guest{s.Ann, s.Ann, s.Bob, s.eve} {
		s.recoveryCodes = append(s.recoveryCodes, at[string](s.post(g, "me/recovery-code", nil), "recoveryCode"))
	}
	s.annsPhone = s.signIn("sessions", object{"recoveryCode": s.recoveryCodes[1]})
}

func (s *story) openSeries() {
	s.Series = s.open(s.Ann, "rooms", object{"game": "fourteen", "title": "Sunday <club>", "rated": true, "firstTo": 5})
	ann, bob, dee, eve := s.join(s.Ann, s.Series), s.join(s.Bob, s.Series), s.join(s.Dee, s.Series), s.join(s.eve, s.Series)
	s.join(s.cy, s.Series)
	ann.send("kick", object{"playerId": s.cy.ID})
	ann.send("settings", object{"locked": true})
	ann.send("say", object{"text": `Good luck, "everyone" ♣`})
	bob.send("say", object{"text": "¡Vamos!", "key": "first"})

	start("fourteen", ann, bob, dee, eve)
	eve.advance(2)
	eve.do("resign")
	bob.advance(3)
	bob.do("undo")
	bob.do("restart")
	ann.clear()
	dee.clear()
	bob.clear()
	s.finish(ann)
	s.challenge = ann.raceID
}

func (s *story) continueSeries() {
	ann, bob := s.join(s.Ann, s.Series), s.join(s.Bob, s.Series)
	ann.send("settings", object{"game": "exit", "difficulty": "hard"})
	start("exit", ann, bob)
	ann.play(thought, blunder(ann.position())...)
	ann.do("rescue")
	bob.clear()
	ann.clear()
	s.finish(ann)
	bob.send("say", object{"text": "Again?"})
}

// blunder returns plays that lead to a dead end.
func blunder(from engine.Position) []engine.Play {
	for {
		var plays []engine.Play
		p := from
		for p.Left() > 0 && !p.DeadEnd() {
			choices := p.Plays(nil)
			plays = append(plays, choices[rand.N(len(choices))])
			p, _ = p.Apply(plays[len(plays)-1])
		}
		if p.DeadEnd() {
			return plays
		}
	}
}

func (s *story) dailies() {
	for _, g := range []guest{s.Ann, s.Bob} {
		c := s.attempt(g, "daily/exit", "exit")
		c.clear()
		s.finish(c)
	}
}

func (s *story) raceBots() {
	bob := s.join(s.Bob, s.open(s.Bob, "rooms", object{"game": "pyramid", "difficulty": "easy", "firstTo": 1}))
	for _, level := range []string{"easy", "expert"} {
		bob.send("add_bot", object{"level": level})
	}
	start("pyramid", bob)
	bob.do("hint")
	bob.clear()
	bob.send("skip", nil)
	s.finish(bob)
}

func (s *story) quickMatch() {
	cy := s.join(s.cy, s.open(s.cy, "quick-match", object{"game": "elevens"}))
	cy.send("start", nil)
	cy.takeBoard("elevens").advance(4)
	cy.do("resign")
	cy.send("skip", nil)
	s.finish(cy)
}

func (s *story) runOutOfTime() {
	code := s.open(s.Fay, "rooms", object{"game": "nestor", "timeLimitS": 30})
	fay, gus := s.join(s.Fay, code), s.join(s.Gus, code)
	fay.send("settings", object{"locked": true})
	start("nestor", fay, gus)
	fay.advance(5)
	s.pass(30 * time.Second)
	s.finish(fay)
}

// rush clears one deal too fast to be ranked, and one whose result an operator removes.
func (s *story) rush() {
	for _, pause := range []time.Duration{0, thought} {
		cy := s.join(s.cy, s.open(s.cy, "solo", object{"game": "baroness"})).takeBoard("baroness")
		cy.play(pause, cy.solution()...)
		s.finish(cy)
	}
	s.post(operator, "admin/races/"+s.races[len(s.races)-1]+"/remove", object{"playerId": s.cy.ID})
}

// rerun plays the first race's deal in every other way.
func (s *story) rerun() {
	s.post(s.Ann, "races/"+s.challenge+"/challenges/"+s.Ann.ID, nil)
	again := func(as guest, how object, plays int) {
		c := s.join(as, s.open(as, "solo", how)).takeBoard("fourteen")
		if plays == 0 {
			c.clear()
		} else {
			c.advance(plays)
			c.do("resign")
		}
		s.finish(c)
	}
	again(s.Bob, object{"ghost": object{"raceId": s.challenge, "playerId": s.Ann.ID}}, 0)
	again(s.cy, object{"ghost": object{"raceId": s.challenge, "playerId": s.Ann.ID}}, 6)
	again(s.cy, object{"ghost": object{"raceId": s.challenge, "playerId": s.eve.ID}}, 1)
	again(s.Bob, object{"from": object{"raceId": s.challenge, "playerId": s.Ann.ID, "seq": 20}}, 0)
	again(s.cy, object{"dealCode": at[string](s.get("races/"+s.challenge), "dealCode")}, 0)

	jo := s.join(s.jo, s.open(s.jo, "solo", object{"ghost": object{"raceId": s.challenge, "playerId": s.Ann.ID}})).takeBoard("fourteen")
	jo.do("hint")
	jo.advance(1)
	jo.do("resign")
	s.finish(jo)
}

func (s *story) giveUp() {
	bob := s.join(s.Bob, s.open(s.Bob, "solo", object{"dealCode": s.lostDeal()})).takeBoard("fourteen")
	bob.do("hint")
	bob.do("resign")
	s.finish(bob)
}

func (s *story) review() {
	for _, id := range s.races {
		for _, g := range []guest{s.Ann, s.Bob} { // a daily attempt is closed to the other
			s.request(g, http.MethodGet, "races/"+id+"/review", nil)
		}
	}
}

// leaveUnfinished ends the story with people connected, as a crash finds them.
func (s *story) leaveUnfinished() {
	waiting := s.open(s.cy, "rooms", object{"dealCode": s.lostDeal(), "public": true})
	s.join(s.cy, waiting).send("ready", object{"ready": true})
	s.join(s.Bob, waiting).send("seat", object{"seated": false})
	audience := s.connect(stranger, waiting, "")
	for at[float64](audience.await("room"), "room", "audience") == 0 { //nolint:revive // The room is saved with it a moment later.
	}

	s.unfinished = s.open(s.Ann, "solo", object{"game": "nestor"})
	ann := s.join(s.Ann, s.unfinished).takeBoard("nestor")
	ann.advance(12)
	ann.do("undo")
	ann.do("hint")

	s.UnderWay = s.open(s.Fay, "rooms", object{"game": "fourteen", "timeLimitS": 1800})
	fay, gus := s.join(s.Fay, s.UnderWay), s.join(s.Gus, s.UnderWay)
	start("fourteen", fay, gus)
	gus.advance(3)
	fay.advance(15)

	s.attemptRound(s.ivy, s.Cups.Teams, 1, "exit").advance(4)

	s.open(s.Bob, "quick-match", object{"game": "exit"})
}

func (s *story) lostDeal() string {
	game, err := engine.GameByID("fourteen")
	check(s.t, err)
	for seed := uint64(0); ; seed++ {
		solution, err := solver.Solve(s.t.Context(), game.Deal(seed).Position())
		check(s.t, err)
		if solution.Verdict == solver.Lost {
			return game.Deal(seed).Code()
		}
	}
}
