package main

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/impatience-race/impatience/internal/loadgen"
)

func keepsSecret(t *testing.T, output, code string) {
	t.Helper()
	if strings.Contains(output, code) {
		t.Errorf("the join code is in %q", output)
	}
}

func TestAPrivateSiteTakesALoadAndNeverPrintsItsCode(t *testing.T) {
	isolate(t)
	b := boot(t, "--join-code", "walnut", "--log-level", "debug", "--countdown", "10ms")
	says(t, b.greeting, "Private: tell friends the join code", "A longer code")
	if status, _ := b.try(t, "POST", "/api/v1/players"); status != http.StatusForbidden {
		t.Errorf("a player with no code is answered %d", status)
	}

	load := append([]string{"load", b.url}, strings.Fields("--racers 2 --big-room 2 --watchers 2 --rated --board-watchers 1 "+
		"--interval 50ms --ramp 0s --warmup 50ms --duration 200ms --json")...)
	exits(t, 1, load, "This site is private", "--join-code")
	keepsSecret(t, exits(t, 1, append(load, "--join-code", "walnuts"), "not this site's join code"), "walnut")
	t.Setenv("IMPATIENCE_JOIN_CODE", "Walnut")
	var out strings.Builder
	if got := run(t.Context(), load, streams{out: &out, err: t.Output()}); got != 0 {
		t.Fatalf("load exited with %d", got)
	}
	var report loadgen.Report
	if err := json.Unmarshal([]byte(out.String()), &report); err != nil || report.Server == nil || len(report.Errors) > 0 {
		t.Errorf("want the server's metrics and no errors, got %s", &out)
	}

	keepsSecret(t, strings.ToLower(b.greeting+b.stopAndReadLog(t)+out.String()), "walnut")
}

func TestASiteThatWasPrivateWarnsWhenItStartsWithNoCode(t *testing.T) {
	isolate(t)
	const warning = "anyone can join"
	before := boot(t).stopAndReadLog(t)
	b := boot(t, "--join-code", "walnut")
	var ann struct{ Token string }
	if _, answer := b.post(t, "players", "", `{"joinCode":"walnut"}`); json.Unmarshal([]byte(answer), &ann) != nil {
		t.Fatal(answer)
	}
	_, room := b.post(t, "rooms", ann.Token, `{"game":"exit"}`)
	says(t, room, "#join=")
	if log := before + b.stopAndReadLog(t); strings.Contains(log, warning) {
		t.Errorf("a needless warning in %q", log)
	}
	says(t, boot(t).stopAndReadLog(t), warning)
}

func TestAMisspeltJoinCodeIsRefusedAndNotRepeated(t *testing.T) {
	isolate(t)
	for want, cases := range map[string][][]string{
		"at least 4 letters or digits": {{"--join-code", ""}, {"--join-code", " -- "}, {"--join-code=zqx"}},
		"two plain hyphens":            {{"—join-code=zqxzqx"}, {"---join-code=zqxzqx"}, {"--join-code zqxzqx"}},
		"needs a value before":         {{"--countdown", "--join-code=zqxzqx"}, {"--data", "--join-code=zqxzqx"}},
		"in quotes":                    {{"--join-code", "walnut", "zqxzqx"}},
		"not an invite link":           {{"--join-code", "https://cards.test/#join=zqxzqx"}},
	} {
		for _, args := range cases {
			keepsSecret(t, exits(t, 2, args, want), "zqx")
		}
	}
	t.Setenv("IMPATIENCE_JOIN_CODE", "zqx")
	keepsSecret(t, exits(t, 2, nil, "at least 4"), "zqx")
}

func TestAMisspeltVariableIsNamedWithoutItsValue(t *testing.T) {
	isolate(t)
	t.Setenv("IMPATIENCE_JOINCODE", "walnut")
	log := boot(t).stopAndReadLog(t)
	says(t, log, "match no flag", "names=[IMPATIENCE_JOINCODE]")
	keepsSecret(t, log, "walnut")
}
