package main

import (
	"encoding/json"
	"os"
	"path/filepath"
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
	actions := []string{
		"remove-result RACE PLAYER", "remove-race RACE", "ban PLAYER", "unban PLAYER", "rename PLAYER NAME",
		"restore-result RACE PLAYER", "restore-race RACE", "off-boards PLAYER", "on-boards PLAYER", "revert-name PLAYER", "free-name PLAYER",
		"dismiss PLAYER", "reopen PLAYER", "add-moderator PLAYER", "remove-moderator PLAYER", "hide-cup CUP", "show-cup CUP",
		"reports", "find", "find NAME", "show PLAYER", "bans", "moderators", "summary", "log", "link",
	}
	pinned := map[string]bool{}
	for _, action := range actions {
		words := strings.Fields(action)
		pinned[words[0]] = true
		if _, err := parseAdminCall(words); err != nil {
			t.Errorf("admin has lost %s", action)
		}
	}
	for _, table := range []map[string]adminCall{adminSwitches, adminLists} {
		for action := range table {
			if !pinned[action] {
				t.Errorf("admin %s is new: promise it for good by listing it here", action)
			}
		}
	}
	for _, line := range []string{"shuffle", "deal nonsense", "solve --game exit -", "--no-such-flag"} {
		runLine(t, 2, line, "")
	}
}

func TestReleasedVariablesRemain(t *testing.T) {
	// These flags are refused without another.
	needs := map[string][]string{
		"--acme-directory": {"--domain", "cards.example.org"},
		"--http-addr":      {"--domain", "cards.example.org"},
		"--tls-cert":       {"--tls-key", "key.pem"},
		"--tls-key":        {"--tls-cert", "cert.pem"},
	}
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
		{"IMPATIENCE_ACME_DIRECTORY", "https://127.0.0.1:9/directory", "--acme-directory"},
		{"IMPATIENCE_BACKUP_DIR", "elsewhere", "--backup-dir"},
		{"IMPATIENCE_DOMAIN", "cards.example.org", "--domain"},
		{"IMPATIENCE_HTTP_ADDR", "127.0.0.1:9", "--http-addr"},
		{"IMPATIENCE_JOIN_CODE", "a long join code", "--join-code"},
		{"IMPATIENCE_SITE_NAME", "Friday Club", "--site-name"},
		{"IMPATIENCE_TLS_CERT", "cert.pem", "--tls-cert"},
		{"IMPATIENCE_TLS_KEY", "key.pem", "--tls-key"},
	} {
		t.Run(c.variable, func(t *testing.T) {
			isolate(t)
			t.Setenv("IMPATIENCE_ADDR", "") // it would overrule PORT
			name, prefix, _ := strings.Cut(c.flag, " ")
			byDefault, byFlag := mustParse(t), mustParse(t, append(needs[name], name, prefix+c.value)...)
			t.Setenv(c.variable, c.value)
			if got := mustParse(t, needs[name]...); !reflect.DeepEqual(got, byFlag) || reflect.DeepEqual(got, byDefault) {
				t.Errorf("the variable gives %+v, and the flag %+v", got, byFlag)
			}
		})
	}
}

func TestReleasedVariablesForFilesRemain(t *testing.T) {
	isolate(t)
	for variable, text := range map[string]string{
		"IMPATIENCE_ABOUT": "Be kind.",
		"IMPATIENCE_LOGO":  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>`,
	} {
		name := filepath.Join(t.TempDir(), "file")
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		t.Setenv(variable, name)
	}
	if brand := mustParse(t).server.Brand; brand.About == nil || brand.Logo == nil {
		t.Errorf("the variables give %+v", brand)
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
