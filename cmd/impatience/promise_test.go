package main

import (
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"
)

// What these tests and TestReleasedFlagsRemain name is promised for good, so
// their tables only ever grow.

// runLine runs a command line, which must exit with that status.
func runLine(t *testing.T, status int, line, stdin string) string {
	t.Helper()
	var out strings.Builder
	if got := run(t.Context(), strings.Fields(line), streams{strings.NewReader(stdin), &out, &out}); got != status {
		t.Errorf("impatience %s exited with %d, not %d: %s", line, got, status, out.String())
	}
	return out.String()
}

func TestReleasedCommandsRemain(t *testing.T) {
	for _, line := range []string{"--help", "help", "help deal", "version", "--version"} {
		runLine(t, 0, line, "")
	}
	if help := runLine(t, 0, "load floor --help", ""); !strings.Contains(help, "\n  --addr ") {
		t.Errorf("load floor has lost --addr: %s", help)
	}
	for _, action := range []string{"remove-result RACE PLAYER", "remove-race RACE", "ban PLAYER", "unban PLAYER", "rename PLAYER NAME"} {
		if _, err := parseAdminCall(strings.Fields(action)); err != nil {
			t.Errorf("admin has lost %s", action)
		}
	}
	for _, line := range []string{"shuffle", "deal nonsense", "solve --game exit -", "--no-such-flag"} {
		runLine(t, 2, line, "")
	}
}

func TestReleasedVariablesRemain(t *testing.T) {
	for _, c := range []struct{ variable, value, flag string }{
		{"IMPATIENCE_ADDR", "127.0.0.1:9", "--addr"},
		{"IMPATIENCE_ADDRESS_LIMIT", "7", "--address-limit"},
		{"IMPATIENCE_ADMIN_TOKEN", "an-operator's-secret", "--admin-token"},
		{"IMPATIENCE_COUNTDOWN", "7s", "--countdown"},
		{"IMPATIENCE_DATA", "elsewhere", "--data"},
		{"IMPATIENCE_LOG_FORMAT", "json", "--log-format"},
		{"IMPATIENCE_LOG_LEVEL", "warn", "--log-level"},
		{"IMPATIENCE_MAX_WATCHERS", "7", "--max-watchers"},
		{"IMPATIENCE_MESSAGE_RATE", "7", "--message-rate"},
		{"IMPATIENCE_METRICS_ADDR", "127.0.0.1:9", "--metrics-addr"},
		{"IMPATIENCE_PUBLIC_URL", "https://cards.example", "--public-url"},
		{"IMPATIENCE_REDIS", "redis://127.0.0.1:9", "--redis"},
		{"IMPATIENCE_TRUSTED_PROXIES", "10.0.0.0/8", "--trusted-proxies"},
		{"REDIS_URL", "redis://127.0.0.1:9", "--redis"},
		{"PORT", "9", "--addr :"},
	} {
		t.Run(c.variable, func(t *testing.T) {
			isolate(t)
			t.Setenv("IMPATIENCE_ADDR", "") // it would overrule PORT
			name, prefix, _ := strings.Cut(c.flag, " ")
			byDefault, byFlag := mustParse(t), mustParse(t, name, prefix+c.value)
			t.Setenv(c.variable, c.value)
			if got := mustParse(t); !reflect.DeepEqual(got, byFlag) || reflect.DeepEqual(got, byDefault) {
				t.Errorf("the variable gives %+v, and the flag %+v", got, byFlag)
			}
		})
	}
}

func mustParse(t *testing.T, args ...string) options {
	t.Helper()
	o, err := parseOptions(args, streams{})
	if err != nil {
		t.Fatal(err)
	}
	return o
}

// Any winning line will do, so none is recorded. TestSolvePrintsALineThatWins
// checks the line, and the engine's tests the JSON of its plays.
func TestReleasedJSONRemains(t *testing.T) {
	text, err := os.ReadFile("testdata/promised.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		var want struct {
			Command, Stdin string
			Prints         map[string]any
		}
		var got map[string]any
		if err := json.Unmarshal([]byte(line), &want); err != nil {
			t.Fatal(err)
		}
		if err := json.Unmarshal([]byte(runLine(t, 0, want.Command, want.Stdin)), &got); err != nil {
			t.Fatal(err)
		}
		for field, value := range want.Prints {
			if now, ok := got[field]; !ok || !reflect.DeepEqual(now, value) {
				t.Errorf("impatience %s: %q is %v, and was promised as %v", want.Command, field, now, value)
			}
		}
	}
}
