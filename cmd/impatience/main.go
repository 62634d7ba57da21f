// Command impatience serves solitaire races, and deals and solves from the terminal.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
)

const overview = `Impatience: real-time multiplayer solitaire racing.

Usage:
  impatience [serve] [flags]      run the server
  impatience deal CODE            print a deal, or pick one with --game
  impatience solve FILE           say whether a layout or deal can be cleared
  impatience admin ACTION         moderate a running site, or get a link to its /admin page
  impatience export > FILE        back up everything, while the server runs
  impatience import < FILE        restore a backup into an empty store
  impatience load URL             play races against a site, to size it
  impatience health               exit 0 if the server on this machine answers
  impatience version              print the release

Each command takes --help.`

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	os.Exit(run(ctx, os.Args[1:], streams{os.Stdin, os.Stdout, os.Stderr}))
}

// run carries out a command line and returns the exit status.
func run(ctx context.Context, args []string, std streams) int {
	err := dispatch(ctx, args, std)
	if err == nil || errors.Is(err, flag.ErrHelp) {
		return 0
	}
	if _, ok := errors.AsType[loggedError](err); !ok {
		fmt.Fprintln(std.err, "impatience:", err)
	}
	if _, ok := errors.AsType[usageError](err); ok {
		return 2
	}
	return 1
}

func dispatch(ctx context.Context, args []string, std streams) error {
	if len(args) == 0 {
		return runServe(ctx, nil, std)
	}
	switch command, rest := args[0], args[1:]; command {
	case "serve":
		return runServe(ctx, rest, std)
	case "deal":
		return runDeal(ctx, rest, std)
	case "solve":
		return runSolve(ctx, rest, std)
	case "admin":
		return runAdmin(ctx, rest, std)
	case "export":
		return runExport(ctx, rest, std)
	case "import":
		return runImport(ctx, rest, std)
	case "load":
		return runLoad(ctx, rest, std)
	case "health":
		return runHealth(ctx, rest, std)
	case "version", "--version", "-version":
		return runVersion(rest, std)
	case "help":
		return dispatch(ctx, append(rest, "--help"), std)
	default:
		if strings.HasPrefix(command, "-") || flagLike.MatchString(command) {
			return runServe(ctx, args, std)
		}
		return usageErrorf("there is no command %q; see impatience --help", command)
	}
}
