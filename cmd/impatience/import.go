package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"time"

	"github.com/impatience-race/impatience/internal/backup"
)

const importUsage = `Usage: impatience import [--redis URL | --data DIR] < FILE

Restores a backup from standard input into an empty store that no server is
using. The whole backup is checked before anything is written. With no flag,
the store is the one that serve would use.`

func runImport(ctx context.Context, args []string, std streams) (err error) {
	o, err := parseStoreOptions("import", importUsage, args, std)
	if err != nil {
		return err
	}
	if isDevice(std.in) {
		return usageErrorf("import reads a backup from standard input: add < FILE")
	}
	file, err := backup.Open(ctx, std.in, o.data)
	if _, bad := errors.AsType[*backup.BadLineError](err); bad {
		return usageErrorf("%w\nNothing was imported", err)
	}
	if err != nil {
		return err
	}
	defer file.Close()

	log := slog.New(slog.NewTextHandler(std.err, nil))
	st, _, err := openStore(ctx, o, log)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, st.Close()) }()
	behind := file.StartedAt.Sub(st.Now())
	switch err := file.Import(ctx, st); {
	case errors.Is(err, backup.ErrNotEmpty) && o.redis != "":
		return fmt.Errorf("%s: %w\nImport into an unused database, or stop every node and delete the keys that match imp:*", st, err)
	case errors.Is(err, backup.ErrNotEmpty):
		return fmt.Errorf("%s: %w\nImport into a new folder with --data, or move this one away first", st, err)
	case err != nil:
		return err
	}
	fmt.Fprintf(std.err, "Imported the backup of %s into %s (%v)\n", file.StartedAt.UTC().Format(time.RFC3339), st, file.Counts)
	if behind > time.Minute {
		fmt.Fprintf(std.err, "The backup was made %v ahead of this store's clock. Check both machines' clocks.\n", behind.Round(time.Second))
	}
	return nil
}

// isDevice reports whether r is a terminal, or a device such as /dev/null.
func isDevice(r io.Reader) bool {
	file, ok := r.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&fs.ModeCharDevice != 0
}
