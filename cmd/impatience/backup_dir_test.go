package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/impatience-race/impatience/internal/store/storetest"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

func TestADailyBackupRestoresTheSite(t *testing.T) {
	for name, flags := range map[string]func(*testing.T) []string{
		"embedded": func(t *testing.T) []string { return []string{"--data", t.TempDir()} },
		"redis":    func(t *testing.T) []string { return []string{"--redis", redistest.Start(t).URL()} },
	} {
		t.Run(name, func(t *testing.T) {
			isolate(t)
			t.Setenv("IMPATIENCE_COUNTDOWN", "0s")
			t.Setenv("IMPATIENCE_ADMIN_TOKEN", "a token for the operator")
			from, dir := flags(t), filepath.Join(t.TempDir(), "club backups")
			ann := newMigrant(t, boot(t, from...))
			game := ann.sit()
			game.play(3)
			game.hangUp()
			ann.server.stop()

			node := boot(t, append(from, "--backup-dir", dir)...)
			summary := func() string { return piped(t, "", 0, []string{"admin", "summary", "--url", node.url}) }
			storetest.Eventually(t, "a backup", func() bool { return strings.Contains(summary(), " ago, ") })
			says(t, node.call(t, "GET", "/metrics"), "\nimpatience_backup_age_seconds ", "\nimpatience_backup_failing 0\n")
			node.stop()

			files, _ := filepath.Glob(filepath.Join(dir, "*"))
			if len(files) != 1 {
				t.Fatalf("the folder holds %q", files)
			}
			text, err := os.ReadFile(files[0])
			if err != nil {
				t.Fatal(err)
			}
			// After a loss, a service manager may well start the site before its operator arrives.
			to := flags(t)
			node = boot(t, append(to, "--backup-dir", dir)...)
			storetest.Eventually(t, "a backup of the empty site", func() bool {
				files, _ := filepath.Glob(filepath.Join(dir, "*.jsonl"))
				return len(files) == 2
			})
			node.stop()
			piped(t, string(text), 0, append([]string{"import"}, to...), "Imported")

			ann.server = boot(t, to...)
			resumed := ann.sit()
			defer resumed.hangUp()
			if resumed.raceID != game.raceID || resumed.seq != 3 {
				t.Errorf("resumed %s at %d, want %s at 3", resumed.raceID, resumed.seq, game.raceID)
			}
		})
	}
}

func TestABackupFolderThatCannotBeWrittenStopsTheStart(t *testing.T) {
	isolate(t)
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	exits(t, 1, []string{"--backup-dir", file}, "cannot keep backups in "+file, "a folder that this user can write")
}
