package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	variablePattern = regexp.MustCompile(`IMPATIENCE_([A-Z_]+)`)
	flagPattern     = regexp.MustCompile(`--([a-z][a-z-]*)`)
	// commandPattern finds where a file runs the server, up to the end of that line.
	commandPattern = regexp.MustCompile(`(?m)(^ExecStart=|^ENTRYPOINT |^CMD |^ *command: *\[?["']?(--|serve)|^(\./)?impatience (--|serve)).*`)
	helpPattern    = regexp.MustCompile(`(?m)^  --([a-z-]+)`)
)

func serveFlags(t *testing.T) map[string]bool {
	t.Helper()
	var help strings.Builder
	run(t.Context(), []string{"serve", "--help"}, streams{out: &help, err: &help})
	flags := map[string]bool{}
	for _, match := range helpPattern.FindAllStringSubmatch(help.String(), -1) {
		flags[match[1]] = true
	}
	return flags
}

func readFromRoot(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("..", "..", path))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// A misspelt variable gets only a warning, and could leave a site public or without backups.
func TestWhatOperatorsCopyNamesOnlyRealSettings(t *testing.T) {
	flags := serveFlags(t)
	for _, path := range []string{
		"Dockerfile", "compose.yaml", "deploy/compose.yaml", "deploy/impatience.env", "deploy/impatience.service",
		"docs/operators/for-friends.md", "docs/operators/install.md",
	} {
		text := readFromRoot(t, path)
		for _, match := range variablePattern.FindAllStringSubmatch(text, -1) {
			if !flags[strings.ToLower(strings.ReplaceAll(match[1], "_", "-"))] {
				t.Errorf("%s names %s, which serve does not read", path, match[0])
			}
		}
		commands := strings.Join(commandPattern.FindAllString(text, -1), "\n")
		for _, match := range flagPattern.FindAllStringSubmatch(commands, -1) {
			if !flags[match[1]] {
				t.Errorf("%s names %s, which serve does not take", path, match[0])
			}
		}
	}
}

func TestTheHostingPageHasEveryFlagAndNoOther(t *testing.T) {
	flags, listed := serveFlags(t), map[string]bool{}
	firstCells := regexp.MustCompile("(?m)^\\| `--[^|]*").FindAllString(readFromRoot(t, "docs/operators/hosting.md"), -1)
	for _, match := range flagPattern.FindAllStringSubmatch(strings.Join(firstCells, ""), -1) {
		listed[match[1]] = true
		if !flags[match[1]] {
			t.Errorf("serve does not take %s", match[0])
		}
	}
	for name := range flags {
		if !listed[name] {
			t.Errorf("--%s is not in the table", name)
		}
	}
}
