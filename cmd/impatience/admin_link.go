package main

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"path/filepath"
	"time"

	"github.com/impatience-race/impatience/internal/localsocket"
	"github.com/impatience-race/impatience/internal/moderation"
	"github.com/impatience-race/impatience/internal/moderation/moderators"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/telemetry"
)

// linkFolder, in the data folder, has the socket on which a server hands out links.
const linkFolder = "link"

var linkTerms = fmt.Sprintf("once, within %.0f minutes", moderators.LinkLife.Minutes())

// firstRunLink returns the link for a site's first moderator, or "" if it has one.
func firstRunLink(ctx context.Context, m *moderation.Service, site string, log *slog.Logger) string {
	link, err := m.Moderators.FirstRunLink(ctx)
	if err != nil {
		log.Warn("cannot make a link for the first moderator; try impatience admin link later", "error", err)
	}
	if link.Code == "" {
		return ""
	}
	return link.URL(site)
}

// offerLinks lets impatience admin link reach an embedded store with no admin token, until stop is called.
func offerLinks(ctx context.Context, o options, m *moderation.Service, site string, log *slog.Logger) (stop func()) {
	if o.redis != "" {
		return func() {}
	}
	stop, err := localsocket.Serve(ctx, filepath.Join(o.data, linkFolder), func(ctx context.Context, conn net.Conn) {
		if link, err := m.NewLink(ctx); err != nil {
			log.Warn("cannot make a moderator's link", "error", err)
		} else {
			_, _ = io.WriteString(conn, link.URL(site)) // a command that has gone needs no answer
		}
	})
	if err != nil {
		log.Warn("impatience admin link will need an admin token", "error", err)
		return func() {}
	}
	return stop
}

// linkFromFolder asks the server that holds a data folder for a link.
func linkFromFolder(ctx context.Context, dir string) (string, error) {
	conn, err := localsocket.Dial(ctx, filepath.Join(dir, linkFolder))
	if err != nil {
		return "", fmt.Errorf("no server answers in %s: %w\n"+
			"Run this as the running server's user, and give its folder with --data, or its Redis with --redis", dir, err)
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(adminTimeout))
	link, err := io.ReadAll(conn)
	if err == nil && len(link) == 0 {
		err = fmt.Errorf("the server in %s could not make a link; its log says why", dir)
	}
	return string(link), err
}

// linkFromRedis stores a link for the nodes that share a Redis.
func linkFromRedis(ctx context.Context, redis, site string, warnings io.Writer) (string, error) {
	log := slog.New(slog.DiscardHandler)
	st, _, err := openStore(ctx, options{redis: redis}, log)
	if err != nil {
		return "", err
	}
	defer st.Close()
	if empty, _ := st.Empty(ctx, store.Everything()); empty {
		fmt.Fprintln(warnings, emptyStoreAdvice)
	}
	link, err := moderation.New(moderation.Config{Store: st, Telemetry: telemetry.New(log)}).NewLink(ctx)
	return link.URL(site), err
}
