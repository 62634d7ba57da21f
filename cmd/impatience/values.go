package main

import (
	"errors"
	"flag"
	"log/slog"
	"os"
	"regexp"
	"strings"
	"time"
)

// durationValue is a flag's duration. Package flag's own says only "parse error".
type durationValue time.Duration

func durationVar(flags *flag.FlagSet, d *time.Duration, name string, value time.Duration, usage string) {
	*d = value
	flags.Var((*durationValue)(d), name, usage)
}

func (d *durationValue) String() string { return time.Duration(*d).String() }

func (d *durationValue) Set(text string) error {
	parsed, err := time.ParseDuration(strings.TrimSpace(text))
	if err != nil {
		return errors.New("want a number and a unit, such as 5s, 500ms or 1m30s")
	}
	*d = durationValue(parsed)
	return nil
}

// folderValue is a flag's folder.
type folderValue string

// unexpanded finds what a shell would have removed, and what an env file or a unit passes on as it is.
var unexpanded = regexp.MustCompile(`^(~$|~/|["'\s])|["'\s]$`)

func folderVar(flags *flag.FlagSet, dir *string, name, value, usage string) {
	*dir = value
	flags.Var((*folderValue)(dir), name, usage)
}

func (f *folderValue) String() string { return string(*f) }

// Set refuses to make a folder under such a name, since the site would seem to have lost everything.
func (f *folderValue) Set(text string) error {
	if _, err := os.Stat(text); err != nil && unexpanded.MatchString(text) {
		return errors.New("there is no such folder; write its name with no ~, and no quotes or spaces around it")
	}
	*f = folderValue(text)
	return nil
}

// levelValue is a flag's log level.
type levelValue slog.Level

func (l *levelValue) String() string { return strings.ToLower(slog.Level(*l).String()) }

func (l *levelValue) Set(text string) error {
	if (*slog.Level)(l).UnmarshalText([]byte(strings.TrimSpace(text))) != nil {
		return errors.New("want debug, info, warn or error")
	}
	return nil
}
