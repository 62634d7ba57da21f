package player

import (
	"regexp"
	"time"
	_ "time/tzdata" // streaks and repeating cups need time zones on systems that ship none

	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

// zoneName is how the IANA database spells its zones. LoadLocation takes any path
// under the host's zoneinfo folder, such as "localtime", which differs between nodes.
var zoneName = regexp.MustCompile(`^[A-Z][\w+-]*(/[A-Z][\w+-]*){0,2}$`)

// LoadZone returns the time zone with an IANA name, or a refusal.
func LoadZone(name string) (*time.Location, error) {
	if name != "Local" && zoneName.MatchString(name) {
		if zone, err := time.LoadLocation(name); err == nil {
			return zone, nil
		}
	}
	return nil, refusal.New(refusal.BadRequest, "%.60q is not a time zone, such as Europe/Paris.", name)
}
