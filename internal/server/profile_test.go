package server_test

import (
	"strings"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/store"
)

func TestAProfileCountsEachGameApart(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		ann := w.a.guest("Ann")
		equal(t, "before any race", w.b.stats(ann, "exit"), stats{})
		slow := w.setTime(ann, 4*time.Minute)
		quick := w.a.alone(ann, "solo", exit)
		w.pass(time.Second)
		quick.do("restart")
		quick.clear()
		best := quick.await("result").Standings[0]
		quick.ready()
		quick.awaitBoard()
		w.pass(time.Second)
		quick.do("resign")
		quick.await("result")

		got := w.b.stats(ann, "exit")
		got.CurrentStreak, got.BestStreak = min(got.CurrentStreak, 1), min(got.BestStreak, 1) // midnight may have passed
		equal(t, "statistics", got, stats{
			Played: 3, Wins: 2, WinRate: new(2.0 / 3), FastestMs: new(int(*best.TimeMs)), FewestMoves: new(26),
			BestScore: &best.Score, CurrentStreak: 1, BestStreak: 1,
		})
		equal(t, "the other game", w.b.stats(ann, "fourteen"), stats{})

		history := answer[struct {
			Races []struct{ RaceID, State string }
		}](w.b, "GET", "/api/v1/players/"+ann.id+"/races", nil).Races
		equal(t, "history, newest first", []string{history[0].State, history[2].RaceID}, []string{"resigned", slow.RaceID})
	})
}

func TestARecoveryCodeSignsInElsewhere(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		ann := w.a.guest("Ann")
		newCode := func() string {
			return answer[struct{ RecoveryCode string }](w.a, "POST", "/api/v1/me/recovery-code", nil, ann.auth()...).RecoveryCode
		}
		old, code := newCode(), newCode()
		equal(t, "an old code", w.b.call("POST", "/api/v1/sessions", obj{"recoveryCode": old}).status, 401)
		equal(t, "half a code", w.b.call("POST", "/api/v1/sessions", obj{"recoveryCode": code[:9]}).status, 400)

		typed := strings.NewReplacer("-", " ", "o", "0", "i", "1").Replace(strings.ToLower(code)) + "\n"
		phone := guest{token: answer[struct{ Token string }](w.b, "POST", "/api/v1/sessions", obj{"recoveryCode": typed}).Token}
		for _, device := range []guest{ann, phone} {
			equal(t, "who", answer[playerReply](w.a, "GET", "/api/v1/me", nil, device.auth()...).Player.ID, ann.id)
		}
		contains(t, "a bad zone", string(w.a.call("PATCH", "/api/v1/me", obj{"timeZone": "../Mars"}, ann.auth()...).body), "not a time zone")
	})
}

func TestAPlayerDownloadsTheirDataAndDeletesThemselves(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		ann := w.a.guest("=1+1")
		result := w.setTime(ann, 20*time.Second)
		code := answer[struct{ RecoveryCode string }](w.a, "POST", "/api/v1/me/recovery-code", nil, ann.auth()...).RecoveryCode
		data := w.b.call("GET", "/api/v1/me/data", nil, ann.auth()...)
		contains(t, "the download", data.header.Get("Content-Disposition"), "attachment")
		for _, want := range []string{`"name":"=1+1"`, result.RaceID, `"wins":1`} {
			contains(t, "the download", string(data.body), want)
		}

		playing := w.a.alone(ann, "solo", exit)
		equal(t, "deleting", w.b.call("DELETE", "/api/v1/me", nil, ann.auth()...).status, 204)
		equal(t, "her open socket", playing.awaitClose(), 4504)
		equal(t, "her token", w.a.call("GET", "/api/v1/me", nil, ann.auth()...).status, 401)
		equal(t, "her recovery code", w.a.call("POST", "/api/v1/sessions", obj{"recoveryCode": code}).status, 401)
		equal(t, "her profile", w.a.call("GET", "/api/v1/players/"+ann.id, nil).status, 404)
		for _, board := range []string{"fastest", "fastest?period=week", "deal?dealCode=" + result.DealCode} {
			equal(t, board, namesOn(w.a.board("exit/"+board)), nil)
		}
		equal(t, "her race", answer[message](w.a, "GET", "/api/v1/races/"+result.RaceID, nil).Standings[0].Name, "Deleted player")
		stored, err := store.Get(t.Context(), w.open(), "race/"+result.RaceID)
		check(t, err)
		equal(t, "her name is in the stored race", strings.Contains(string(stored.Value), "=1+1"), false)
	})
}
