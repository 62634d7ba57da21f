package main

import (
	"errors"
	"flag"
	"os"
	"strings"
)

// defaultAddr is the address to serve on when no flag gives one. A platform that
// sets PORT expects the server on every interface.
func defaultAddr() string {
	if port := os.Getenv("PORT"); port != "" {
		return ":" + port
	}
	return "127.0.0.1:8080"
}

// fillFromEnvironment gives each flag that was not set its IMPATIENCE_* variable.
func fillFromEnvironment(flags *flag.FlagSet) error {
	given := map[string]bool{}
	flags.Visit(func(f *flag.Flag) { given[f.Name] = true })
	var errs []error
	flags.VisitAll(func(f *flag.Flag) {
		name := "IMPATIENCE_" + strings.ToUpper(strings.ReplaceAll(f.Name, "-", "_"))
		if value := os.Getenv(name); value != "" && !given[f.Name] {
			if err := flags.Set(f.Name, value); err != nil {
				errs = append(errs, usageErrorf("invalid value %q in %s: %w", value, name, err))
			}
		}
	})
	return errors.Join(errs...)
}
