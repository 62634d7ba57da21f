package compat

import (
	"net/http"
	"time"

	"github.com/impatience-race/impatience/engine"
)

func get(as guest, path string, lasting bool) question {
	return question{As: as, Method: http.MethodGet, Path: path, Lasting: lasting}
}

// aboutPlayers ends by signing in, which adds devices, so it follows aboutFriends.
func (s *story) aboutPlayers() []question {
	qs := []question{
		get(s.annsPhone, "me", false),
		{As: s.Dee, Method: http.MethodPost, Path: "solo", Body: object{"game": "exit"}, Lasting: true},
	}
	for _, g := range []guest{s.Ann, s.Bob, s.cy, s.Dee, s.eve, s.Fay, s.Gus, s.hal, s.ivy, s.jo} {
		racing := g == s.Ann || g == s.Fay || g == s.Gus || g == s.ivy // their races end in time, and join their histories
		qs = append(qs, get(g, "me", !racing), get(g, "me/data", false), get(g, "daily/exit", false),
			get(stranger, "players/"+g.ID, false), get(stranger, "players/"+g.ID+"/races", !racing))
	}
	for _, code := range s.recoveryCodes {
		qs = append(qs, question{Method: http.MethodPost, Path: "sessions", Body: object{"recoveryCode": code}, Lasting: true})
	}
	return qs
}

func (s *story) aboutFriends() []question {
	qs := []question{get(s.annsPhone, "me/devices", true), get(s.jo, "leaderboards/exit/rating?friends=true", true)}
	for _, g := range []guest{s.hal, s.ivy, s.jo} {
		qs = append(qs, get(g, "me/friends", false), get(g, "me/blocks", true), get(g, "me/inbox", false), get(g, "me/rooms", false))
	}
	return qs
}

func (s *story) aboutCups() []question {
	qs := []question{
		get(stranger, "cups", false), get(s.hal, "me/cups", false), get(stranger, "players/"+s.ivy.ID+"/cups", false),
		get(stranger, "series/"+s.Cups.League, false),
		{As: s.ivy, Method: http.MethodGet, Path: "rooms/" + s.room(s.ivy, "cups/"+s.Cups.Teams+"/rounds/1/attempt", nil) + "/earlier"},
	}
	for _, id := range s.cups {
		state := at[string](s.get("cups/"+id), "cup", "state")
		qs = append(qs, get(s.hal, "cups/"+id, id != s.Cups.League && (state == "finished" || state == "cancelled")))
	}
	for _, id := range s.screens {
		qs = append(qs, get(stranger, "screens/"+id, false))
	}
	return qs
}

func (s *story) aboutModeration() []question {
	qs := []question{get(s.mo, "me", true), get(s.mo, "admin/summary", false)}
	for _, path := range []string{"reports", "players?q=a", "bans", "moderators", "log", "players/" + s.cy.ID, "players/" + s.Bob.ID} {
		qs = append(qs, get(s.mo, "admin/"+path, true))
	}
	return append(qs, get(s.mo, "admin/players/"+s.ivy.ID, false))
}

func (s *story) aboutRaces() []question {
	qs := []question{get(stranger, "races/"+s.challenge+"/challenges/"+s.Ann.ID, true)}
	for _, id := range s.races {
		// Ann sees all but Bob's attempt at today's deal, which is recorded as closed.
		qs = append(qs, get(s.Ann, "races/"+id, id == s.challenge), get(s.Ann, "races/"+id+"/review", false))
	}
	return qs
}

func (s *story) aboutBoards() []question {
	var qs []question
	add := func(game string, lasting bool, boards ...string) {
		for _, board := range boards {
			qs = append(qs, get(stranger, "leaderboards/"+game+"/"+board, lasting))
		}
	}
	for _, game := range engine.Games() {
		add(game.ID(), true, "rating", "victories", "fastest")
	}
	add("exit", true, "fastest?difficulty=hard", "daily?day="+sunday.Format(time.DateOnly), "daily?day="+monday.Format(time.DateOnly))
	add("exit", false, "daily", "victories?period=week", "fastest?period=week", "fastest?period=week&difficulty=hard")
	add("fourteen", true, "rating?rivalsOf="+s.Bob.ID+"&pin="+s.Ann.ID)
	add("fourteen", false, "victories?period=week", "deal?dealCode="+at[string](s.get("races/"+s.challenge), "dealCode"))
	return qs
}

// aboutRooms has the visits last, since they change who is online.
func (s *story) aboutRooms() []question {
	var qs []question
	for _, code := range s.rooms {
		qs = append(qs, get(s.Ann, "rooms/"+code, false))
	}
	return append(qs,
		get(s.Ann, "rooms/"+s.Series+"/removed", false),
		question{As: s.cy, Room: s.Series, Hear: "error"},
		question{As: s.Bob, Room: s.Series, Hear: "chat"},
		question{As: s.Ann, Room: s.Series, Hear: "result"},
		question{As: s.Ann, Room: s.unfinished, Hear: "board"},
		question{As: s.Fay, Room: s.UnderWay, Hear: "board"},
		question{As: s.Gus, Room: s.UnderWay, Hear: "board"},
	)
}
