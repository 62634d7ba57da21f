package backup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"path/filepath"

	"github.com/impatience-race/impatience/internal/localsocket"
	"github.com/impatience-race/impatience/internal/store"
)

const socketFolder = "export"

// ErrNoServer reports a data folder in which no server answers.
var ErrNoServer = errors.New("no server answers")

// Serve sends a backup of from to whoever connects to a socket in dir, until
// stop is called. The caller must hold the store in dir.
func Serve(ctx context.Context, dir string, from store.Dumper, log *slog.Logger) (stop func(), err error) {
	return localsocket.Serve(ctx, filepath.Join(dir, socketFolder), func(ctx context.Context, conn net.Conn) {
		if counts, err := Export(ctx, from, conn); err != nil {
			log.Warn("an export did not finish", "error", err)
		} else {
			log.Info("exported a backup", "records", counts.Records, "logs", counts.Logs, "members", counts.Members)
		}
	})
}

// Fetch copies to w a backup from the server that holds dir, checking it on the
// way. With [ErrNoServer] it has written nothing.
func Fetch(ctx context.Context, dir string, w io.Writer) (Counts, error) {
	conn, err := localsocket.Dial(ctx, filepath.Join(dir, socketFolder))
	if err != nil {
		return Counts{}, fmt.Errorf("%w: %w", ErrNoServer, err)
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	summary, err := Check(ctx, io.TeeReader(conn, w))
	if _, bad := errors.AsType[*BadLineError](err); bad {
		err = fmt.Errorf("the server did not send a whole backup: %w", err)
	}
	return summary.Counts, cmp.Or(ctx.Err(), err)
}
