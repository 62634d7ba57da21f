package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"net/url"
	"os"
	"strings"

	"github.com/impatience-race/impatience/internal/player/usertext"
	"github.com/impatience-race/impatience/internal/server"
	"github.com/impatience-race/impatience/internal/server/site"
)

// brandFlags adds the flags that give a site its own name and look.
func brandFlags(flags *flag.FlagSet, brand *site.Brand) {
	flags.Func("site-name", "call the site `NAME`, of up to 40 characters", func(text string) (err error) {
		if brand.Name, err = usertext.Title(text); err != nil {
			return errors.New("want one line of up to 40 visible characters")
		}
		return nil
	})
	flags.Func("logo", "show the PNG, JPEG, WebP or SVG in `FILE` as the site's logo", func(name string) (err error) {
		brand.Logo, err = parseFile(name, site.MaxLogoBytes, site.NewLogo)
		return err
	})
	flags.Func("about", "show the Markdown or text in `FILE` as the About page", func(name string) (err error) {
		brand.About, err = parseFile(name, site.MaxAboutBytes, site.NewAbout)
		return err
	})
}

// parseFile parses a file of up to limit bytes.
func parseFile[T any](name string, limit int, parse func([]byte) (*T, error)) (*T, error) {
	file, err := os.Open(name) //nolint:gosec // The operator names it.
	if err != nil {
		return nil, fmt.Errorf("want a file that this user can read: %w", err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	switch {
	case err != nil:
		return nil, fmt.Errorf("want a file that this user can read: %w", err)
	case len(data) > limit:
		return nil, fmt.Errorf("it is over the limit of %d KiB; make it smaller", limit>>10)
	}
	return parse(data)
}

func parseHTTPURL(text string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimSpace(text))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" {
		return nil, errors.New("want a scheme and host, such as https://cards.example.org or https://example.org/cards")
	}
	return u, nil
}

// parsePublicURL returns a site's address, whose path is empty or has no slash at its end.
func parsePublicURL(text string) (*url.URL, error) {
	u, err := parseHTTPURL(text)
	if err != nil {
		return nil, err
	}
	root := strings.TrimRight(u.Path, "/")
	if err := server.CheckRoot(root); err != nil {
		return nil, err
	}
	return &url.URL{Scheme: u.Scheme, Host: u.Host, Path: root}, nil
}
