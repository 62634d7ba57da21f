package main

import (
	"context"
	"fmt"
	"sync"

	"github.com/impatience-race/impatience/internal/backup/schedule"
	"github.com/impatience-race/impatience/internal/store"
)

// scheduleBackups has this node take part in the daily backups, if it has a folder for them, until stop is called.
func scheduleBackups(ctx context.Context, dir string, backups *schedule.Schedule, from store.Dumper) (stop func(), err error) {
	if dir == "" {
		return func() {}, nil
	}
	folder, err := schedule.OpenFolder(dir)
	if err != nil {
		return nil, fmt.Errorf("cannot keep backups in %s: %w\nGive --backup-dir or IMPATIENCE_BACKUP_DIR a folder that this user can write", dir, err)
	}
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() { backups.Run(ctx, from, folder) })
	return func() {
		cancel()
		running.Wait()
	}, nil
}
