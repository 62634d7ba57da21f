package main

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

var flagInHelp = regexp.MustCompile(`\n  --([\w-]+) `)

// Released flags are promised for good, so this table only ever grows.
func TestReleasedFlagsRemain(t *testing.T) {
	for command, flags := range map[string]string{
		"serve": `addr address-limit admin-token countdown data log-format log-level max-watchers message-rate
			metrics-addr public-url redis trusted-proxies
			about acme-directory backup-dir domain http-addr join-code logo site-name tls-cert tls-key`,
		"deal":   "difficulty game json",
		"solve":  "game json",
		"admin":  "addr admin-token url data domain json limit redis tls-cert",
		"export": "data redis",
		"import": "data redis",
		"health": "addr domain tls-cert",
		"load": `big-room board-watchers cut duration game grain heartbeat interval json metrics quiet race-moves
			racers ramp rated redis room-size warmup watchers join-code proxy-pid`,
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
		for _, listed := range flagInHelp.FindAllStringSubmatch(help.String(), -1) {
			if !slices.Contains(strings.Fields(flags), listed[1]) {
				t.Errorf("%s --%s is new: promise it for good by listing it here, and any variable in promise_test.go", command, listed[1])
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

func TestAFlagDoesNotSwallowTheNext(t *testing.T) {
	isolate(t)
	for _, args := range []string{"--site-name --logo a.png", "--join-code --backup-dir=b", "--about --admin-token=zqx", "export --data --redis=zqx"} {
		keepsSecret(t, exits(t, 2, strings.Fields(args), "needs a value before"), "zqx")
	}
}
