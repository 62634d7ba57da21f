package main

import (
	"flag"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/impatience-race/impatience/internal/server/joincode"
)

// A join code's length counts only its letters and digits.
const (
	minJoinCode  = 4
	safeJoinCode = 10
)

func joinCodeLength(code string) int { return utf8.RuneCountInString(joincode.Normalize(code)) }

// checkJoinCode runs after parsing, since the error of a flag's own parser would repeat the code.
// An empty --join-code is refused: a variable that a script failed to set must not open the site.
func checkJoinCode(flags *flag.FlagSet, code string) error {
	switch {
	case isSet(flags, "join-code") && joinCodeLength(code) < minJoinCode:
		return usageErrorf("--join-code needs at least %d letters or digits, and a few words are best; leave it out for a public site", minJoinCode)
	case joincode.IsInvite(code):
		return usageErrorf("--join-code takes words of your own choosing, not an invite link")
	}
	return nil
}

// greetPrivate says how people get into a private site. The greeting may be logged, so it leaves out the code.
func greetPrivate(w io.Writer, code string) {
	if code == "" {
		return
	}
	fmt.Fprintln(w, "  Private: tell friends the join code, or enter it yourself and send them a room's invite link")
	if joinCodeLength(code) < safeJoinCode {
		fmt.Fprintf(w, "           A longer code would be harder to guess: use %d or more letters and digits\n", safeJoinCode)
	}
}
