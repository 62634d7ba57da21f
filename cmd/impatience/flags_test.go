package main

import (
	"strings"
	"testing"
)

// Released flags are promised for good, so this table only ever grows.
func TestReleasedFlagsRemain(t *testing.T) {
	for command, flags := range map[string]string{
		"serve": `addr address-limit admin-token countdown data log-format log-level max-watchers message-rate
			metrics-addr public-url redis trusted-proxies`,
		"deal":   "difficulty game json",
		"solve":  "game json",
		"admin":  "addr admin-token url",
		"export": "data redis",
		"import": "data redis",
		"health": "addr",
		"load": `big-room board-watchers cut duration game grain heartbeat interval json metrics quiet race-moves
			racers ramp rated redis room-size warmup watchers`,
	} {
		var help strings.Builder
		if status := run(t.Context(), []string{command, "--help"}, streams{out: &help, err: &help}); status != 0 {
			t.Errorf("%s --help exited with %d", command, status)
		}
		for name := range strings.FieldsSeq(flags) {
			if !strings.Contains(help.String(), "\n  --"+name+" ") {
				t.Errorf("%s has lost --%s", command, name)
			}
		}
	}
}

func TestAnErrorSpellsAFlagAsTheManualDoes(t *testing.T) {
	for args, want := range map[string]string{
		"serve --nonesuch":        "not defined: --nonesuch",
		"serve --addr":            "needs an argument: --addr",
		"serve --countdown=-soon": `"-soon" for flag --countdown`,
		"serve --countdown x":     "--countdown: want a number and a unit, such as 5s",
		"load --duration 30":      "--duration: want a number and a unit, such as 5s",
		"serve --log-level loud":  "--log-level: want debug, info, warn or error",
		"solve --json=perhaps":    "for --json",
	} {
		exits(t, 2, strings.Fields(args), want)
	}
}
