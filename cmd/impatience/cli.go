package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"regexp"
	"strings"
)

// streams are a command's standard input, output and error.
type streams struct {
	in       io.Reader
	out, err io.Writer
}

// usageError marks bad arguments or input, which exit with status 2.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usageErrorf(format string, args ...any) error {
	return usageError{fmt.Errorf(format, args...)}
}

// loggedError marks an error that is in the log already, and so is not printed.
type loggedError struct{ error }

func (e loggedError) Unwrap() error { return e.error }

// oneDash finds a flag in an error of package flag, which spells it unlike the manual.
var oneDash = regexp.MustCompile(`((?:defined:|argument:|for flag|" for) )-`)

// parseFlags parses args, in which flags may follow operands, and returns the
// operands. Asked for help, it prints usage and the flags and returns
// flag.ErrHelp, which exits with status 0.
func parseFlags(flags *flag.FlagSet, usage string, args []string, std streams) ([]string, error) {
	if err := checkSpelling(flags, args); err != nil {
		return nil, err
	}
	if err := checkValues(flags, args); err != nil {
		return nil, err
	}
	flags.SetOutput(io.Discard)
	var operands []string
	for {
		switch err := flags.Parse(args); {
		case errors.Is(err, flag.ErrHelp):
			printHelp(std.out, flags, usage)
			return nil, err
		case err != nil:
			return nil, usageErrorf("%s; see impatience %s --help", oneDash.ReplaceAllString(err.Error(), "$1--"), flags.Name())
		case flags.NArg() == 0:
			return operands, nil
		}
		operands, args = append(operands, flags.Arg(0)), flags.Args()[1:]
	}
}

// flagLike splits an argument into its dashes of any kind, a name and the character after that.
var flagLike = regexp.MustCompile(`(?s)^(\p{Pd}+)([a-z][a-z-]*)(.?)`)

// checkSpelling refuses a flag that would not be parsed as one, such as one whose hyphens a word
// processor has made a dash. The parser's own error would repeat the value, which may be a secret.
func checkSpelling(flags *flag.FlagSet, args []string) error {
	for _, arg := range args {
		parts := flagLike.FindStringSubmatch(arg)
		if len(parts) == 0 || flags.Lookup(parts[2]) == nil {
			continue
		}
		if dashes, next := parts[1], parts[3]; dashes != "-" && dashes != "--" || next != "" && next != "=" {
			return usageErrorf("write --%s with two plain hyphens, and its value as the next argument", parts[2])
		}
	}
	return nil
}

// checkValues refuses a flag that would take the next flag as its value, as it does after a
// shell variable that is not set. The second flag would be lost, and its secret perhaps shown.
func checkValues(flags *flag.FlagSet, args []string) error {
	for i := 1; i < len(args); i++ {
		name, _, _ := strings.Cut(args[i], "=")
		first, second := flagNamed(flags, args[i-1]), flagNamed(flags, name)
		if first == nil || second == nil {
			continue
		}
		if operand, _ := flag.UnquoteUsage(first); operand != "" {
			return usageErrorf("--%s needs a value before --%s", first.Name, second.Name)
		}
	}
	return nil
}

// flagNamed returns the flag that arg names, or nil.
func flagNamed(flags *flag.FlagSet, arg string) *flag.Flag {
	if !strings.HasPrefix(arg, "-") {
		return nil
	}
	return flags.Lookup(strings.TrimLeft(arg, "-"))
}

// isSet reports whether the named flag has been given a value.
func isSet(flags *flag.FlagSet, name string) bool {
	set := false
	flags.Visit(func(f *flag.Flag) { set = set || f.Name == name })
	return set
}

// parseOnlyFlags is parseFlags for a command that has no operands.
func parseOnlyFlags(flags *flag.FlagSet, usage string, args []string, std streams) error {
	operands, err := parseFlags(flags, usage, args, std)
	if len(operands) > 0 {
		return usageErrorf("%s takes only flags, not %q; see impatience %[1]s --help", flags.Name(), operands[0])
	}
	return err
}

func printHelp(w io.Writer, flags *flag.FlagSet, usage string) {
	fmt.Fprintln(w, strings.TrimSpace(usage))
	heading := "\nFlags:\n"
	flags.VisitAll(func(f *flag.Flag) {
		fmt.Fprint(w, heading)
		heading = ""
		printFlag(w, f)
	})
}

func printFlag(w io.Writer, f *flag.Flag) {
	operand, usage := flag.UnquoteUsage(f)
	if f.DefValue != "" && f.DefValue != "false" {
		usage += " (default " + f.DefValue + ")"
	}
	fmt.Fprintf(w, "  %-26s %s\n", "--"+f.Name+" "+operand, usage)
}
