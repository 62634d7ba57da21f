package player

import (
	"regexp"
	"strings"
	"time"
	_ "time/tzdata" // streaks and repeating cups need time zones on systems that ship none

	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

// zoneName is how the IANA database spells its zones. LoadLocation takes any path
// under the host's zoneinfo folder, such as "localtime", which differs between nodes.
var zoneName = regexp.MustCompile(`^[A-Z][\w+-]*(/[A-Z][\w+-]*){0,2}$`)

// wordStart is the first letter of each word of a zone's name.
var wordStart = regexp.MustCompile(`(^|[/_])[a-z]`)

// LoadZone returns the time zone with an IANA name, or a refusal. The name may be typed in
// lower case and with spaces, and the zone's String is its proper spelling.
func LoadZone(typed string) (*time.Location, error) {
	name := strings.Join(strings.Fields(typed), "_")
	switch name {
	case "utc":
		name = "UTC"
	case strings.ToLower(name):
		name = wordStart.ReplaceAllStringFunc(name, strings.ToUpper)
	}
	if name != "Local" && zoneName.MatchString(name) {
		if zone, err := time.LoadLocation(name); err == nil {
			return zone, nil
		}
	}
	return nil, refusal.New(refusal.BadRequest, "%.60q is not a time zone, such as Europe/Paris.", typed)
}
