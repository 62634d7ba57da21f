package player

import "testing"

func TestAZoneIsFoundAsPeopleTypeIt(t *testing.T) {
	t.Parallel()
	for typed, want := range map[string]string{
		" europe/london\n":       "Europe/London",
		"america/new york":       "America/New_York",
		"America/Port-au-Prince": "America/Port-au-Prince",
		"utc":                    "UTC",
	} {
		if zone, err := LoadZone(typed); err != nil || zone.String() != want {
			t.Errorf("LoadZone(%q) = %v, %v, want %s", typed, zone, err, want)
		}
	}
	for _, typed := range []string{"", "local", "localtime", "../Europe/London", "mars/olympus"} {
		if zone, err := LoadZone(typed); err == nil {
			t.Errorf("LoadZone(%q) = %v, want a refusal", typed, zone)
		}
	}
}
