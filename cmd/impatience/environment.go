package main

import (
	"errors"
	"flag"
	"os"
	"strings"
)

const variablePrefix = "IMPATIENCE_"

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
	var errs []error
	flags.VisitAll(func(f *flag.Flag) {
		name := variableOf(f)
		if value := os.Getenv(name); value != "" && !isSet(flags, f.Name) {
			if err := flags.Set(f.Name, value); err != nil {
				errs = append(errs, usageErrorf("invalid value %q in %s: %w", value, name, err))
			}
		}
	})
	return errors.Join(errs...)
}

func variableOf(f *flag.Flag) string {
	return variablePrefix + strings.ToUpper(strings.ReplaceAll(f.Name, "-", "_"))
}

// unknownVariables names the IMPATIENCE_* variables that have a value and belong to no flag.
// One of them may be a misspelt join code, which leaves the site public.
func unknownVariables(flags *flag.FlagSet) []string {
	known := map[string]bool{}
	flags.VisitAll(func(f *flag.Flag) { known[variableOf(f)] = true })
	var unknown []string
	for _, pair := range os.Environ() {
		name, value, _ := strings.Cut(pair, "=")
		if strings.HasPrefix(name, variablePrefix) && value != "" && !known[name] {
			unknown = append(unknown, name)
		}
	}
	return unknown
}
