package main

import (
	"runtime"
	"strings"
	"testing"
)

func printed(t *testing.T, args ...string) string {
	t.Helper()
	var out strings.Builder
	if status := run(t.Context(), args, streams{out: &out, err: t.Output()}); status != 0 {
		t.Errorf("%v exited with %d", args, status)
	}
	return out.String()
}

func TestVersionNamesTheReleaseAndTheSystem(t *testing.T) {
	release = "v1.2.3"
	t.Cleanup(func() { release = "" })
	says(t, printed(t, "--version"), "impatience v1.2.3 go", runtime.GOOS+"/"+runtime.GOARCH)
}

func TestEveryCommandHasHelp(t *testing.T) {
	for _, command := range []string{"deal", "solve", "admin", "export", "import", "load", "health", "version"} {
		says(t, printed(t, "--help"), "impatience "+command)
		says(t, printed(t, command, "--help"), "Usage:", "impatience "+command)
	}
}
