package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"

	"github.com/impatience-race/impatience/internal/backup"
	"github.com/impatience-race/impatience/internal/store/boltstore"
)

const exportUsage = `Usage: impatience export [--redis URL | --data DIR] > FILE

Writes a backup of everything to standard output. The server may be running.
With no flag, the store is the one that serve would use.`

func runExport(ctx context.Context, args []string, std streams) error {
	o, err := parseStoreOptions("export", exportUsage, args, std)
	if err != nil {
		return err
	}
	export := exportFolder
	if o.redis != "" {
		export = exportRedis
	}
	counts, err := export(ctx, o, std.out)
	if err != nil {
		return err
	}
	fmt.Fprintf(std.err, "Exported %v\n", counts)
	if counts == (backup.Counts{}) {
		fmt.Fprintln(std.err, emptyStoreAdvice)
	}
	return nil
}

func exportRedis(ctx context.Context, o options, w io.Writer) (backup.Counts, error) {
	st, _, err := openStore(ctx, o, slog.New(slog.DiscardHandler))
	if err != nil {
		return backup.Counts{}, err
	}
	defer st.Close()
	return backup.Export(ctx, st, w)
}

// exportFolder asks the server that holds the folder, or with none reads it directly.
func exportFolder(ctx context.Context, o options, w io.Writer) (backup.Counts, error) {
	// A server that is starting or stopping holds the folder and has no socket.
	// Each try waits a second for the folder.
	const tries = 10
	for try := 1; ; try++ {
		counts, fetchErr := backup.Fetch(ctx, o.data, w)
		if !errors.Is(fetchErr, backup.ErrNoServer) {
			return counts, fetchErr
		}
		switch counts, err := exportFile(ctx, o.data, w); {
		case !errors.Is(err, boltstore.ErrInUse):
			return counts, err
		case try == tries || ctx.Err() != nil:
			return counts, fmt.Errorf("%w, but %w\nRun export as the server's user on its machine, or stop the server first", err, fetchErr)
		}
	}
}

func exportFile(ctx context.Context, dir string, w io.Writer) (backup.Counts, error) {
	snapshot, err := boltstore.OpenSnapshot(dir)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("there is no store to export: %w\nGive the server's folder with --data, or its Redis with --redis", err)
	}
	if err != nil {
		return backup.Counts{}, err
	}
	defer snapshot.Close()
	return backup.Export(ctx, snapshot, w)
}
