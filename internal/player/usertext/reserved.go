package usertext

import (
	"strings"

	"github.com/mtibben/confusables"
	"golang.org/x/text/unicode/norm"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

// The names that the site shows in place of a player's own. Nobody may choose
// them, or anything that looks like them.
const (
	DeletedName = "Deleted player"
	BannedName  = "Removed player"
	UnknownName = "Unknown player" // the player's record cannot be read
)

func checkNotReserved(name string) error {
	look := lookOf(name)
	for _, reserved := range []string{DeletedName, BannedName, UnknownName} {
		if look == lookOf(reserved) {
			return refusal.New(refusal.BadRequest,
				"A name cannot look like %q, which the site shows in place of a missing name.", reserved)
		}
	}
	return nil
}

// lookOf returns a string that two names share if a reader could take one for
// the other. It is the skeleton of Unicode Technical Standard 39, without case,
// spaces, accents or invisible characters.
func lookOf(name string) string {
	// Some letters pass for a Latin one only as capitals, and others only in lower case.
	skeleton := confusables.Skeleton(strings.ToLower(confusables.Skeleton(norm.NFKD.String(name))))
	return strings.Map(func(r rune) rune {
		if !isVisible(r) {
			return -1
		}
		return r
	}, strings.ToLower(skeleton))
}
