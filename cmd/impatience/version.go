package main

import (
	"flag"
	"fmt"
	"runtime"
	"runtime/debug"
)

const versionUsage = `Usage: impatience version

Prints the release, the Go that built it and the system that it is for.`

// release is set by the linker in archives and images, which may be built with no Git history at hand.
var release string

func runVersion(args []string, std streams) error {
	if err := parseOnlyFlags(flag.NewFlagSet("version", flag.ContinueOnError), versionUsage, args, std); err != nil {
		return err
	}
	fmt.Fprintf(std.out, "impatience %s %s %s/%s\n", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return nil
}

func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
