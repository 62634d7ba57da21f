package cup

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/cup/rules"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/player/usertext"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
)

const minFinishWindow = 10 * time.Second

func invalid(format string, args ...any) error {
	return refusal.New(refusal.BadRequest, format, args...)
}

// newSettings returns those of a new cup with those choices, checked.
func newSettings(c wire.CupChoices, organiserZone string, now time.Time) (rules.Settings, error) {
	if c.Pace == nil {
		return rules.Settings{}, invalid(`A cup needs a "pace": "live" or "anytime".`)
	}
	s := rules.DefaultSettings(rules.Pace(word(*c.Pace)))
	s.TimeZone = cmp.Or(organiserZone, "UTC")
	s, err := applyChoices(c, s, now)
	if err != nil {
		return s, err
	}
	return s, s.Check(now)
}

// applyChoices returns s with the choices made. Package rules checks that they fit together.
func applyChoices(c wire.CupChoices, s rules.Settings, now time.Time) (rules.Settings, error) {
	setWord(&s.Pace, c.Pace)
	setWord(&s.Format, c.Format)
	setWord(&s.Repeat, c.Repeat)
	wire.Apply(&s.Public, c.Public)
	wire.Apply(&s.Seats, c.Seats)
	wire.Apply(&s.Rated, c.Rated)
	wire.Apply(&s.HostStarts, c.HostStarts)
	setSeconds(&s.TimeLimit, c.TimeLimitS)
	setSeconds(&s.Break, c.BreakS)
	setSeconds(&s.FinishWindow, c.FinishWindowS)
	applyRounds(c, &s)
	switch {
	case c.DealCode != nil && *c.DealCode != "":
		return s, invalid(`A cup's deals are picked by the server, so it takes no "dealCode".`)
	case c.FinishWindowS != nil && (s.FinishWindow < minFinishWindow || s.FinishWindow > s.TimeLimit):
		return s, invalid("The finish window is from %.0f seconds to the time limit of %.0f, not %d.",
			minFinishWindow.Seconds(), s.TimeLimit.Seconds(), *c.FinishWindowS)
	}
	err := cmp.Or(applyText(c, &s), applyTeams(c, &s), applyDates(c, &s, now))
	return s, err
}

func word(typed string) string { return strings.ToLower(strings.TrimSpace(typed)) }

func setWord[T ~string](field *T, choice *string) {
	if choice != nil {
		*field = T(word(*choice))
	}
}

func setSeconds(field *time.Duration, choice *int32) {
	if choice != nil {
		*field = time.Duration(*choice) * time.Second
	}
}

func applyText(c wire.CupChoices, s *rules.Settings) (err error) {
	if c.Title != nil {
		if s.Title, err = usertext.Title(*c.Title); err != nil {
			return err
		}
	}
	if c.Description != nil {
		s.Description, err = usertext.Description(*c.Description)
	}
	return err
}

// applyRounds takes a room's game and difficulty as the default of every round.
func applyRounds(c wire.CupChoices, s *rules.Settings) {
	if c.Rounds == nil {
		s.Rounds = slices.Clone(s.Rounds)
		for i := range s.Rounds {
			wire.Apply(&s.Rounds[i].Game, c.Game)
			wire.Apply(&s.Rounds[i].Difficulty, c.Difficulty)
		}
		return
	}
	usual := rules.Terms{Difficulty: solver.Medium}
	wire.Apply(&usual.Game, c.Game)
	wire.Apply(&usual.Difficulty, c.Difficulty)
	s.Rounds = wire.Each(c.Rounds, func(r wire.RoundChoice) rules.Terms {
		return rules.Terms{Game: word(cmp.Or(r.Game, usual.Game)), Difficulty: solver.Difficulty(word(string(cmp.Or(r.Difficulty, usual.Difficulty))))}
	})
}

// applyTeams takes a number of teams, which are balanced, or their names, which entrants choose among.
func applyTeams(c wire.CupChoices, s *rules.Settings) error {
	var count int
	var names []string
	switch {
	case c.Teams == nil:
	case json.Unmarshal(c.Teams, &count) == nil:
		if err := rules.CheckTeamCount(count); err != nil {
			return err
		}
		s.Teams, s.BalanceTeams = nil, true
		for i := range count {
			s.Teams = append(s.Teams, plainTeamName(i))
		}
	case json.Unmarshal(c.Teams, &names) == nil:
		s.Teams, s.BalanceTeams = nil, false
		for i, typed := range names {
			name, err := usertext.Title(typed)
			if err != nil {
				return invalid("Team %d: %v", i+1, err)
			}
			s.Teams = append(s.Teams, name)
		}
	default:
		return invalid(`"teams" must be how many there are, or an array of their names.`)
	}
	wire.Apply(&s.BalanceTeams, c.BalanceTeams)
	s.BalanceTeams = s.BalanceTeams && len(s.Teams) > 0
	return nil
}

func applyDates(c wire.CupChoices, s *rules.Settings, now time.Time) (err error) {
	if c.TimeZone != nil {
		zone, err := player.LoadZone(*c.TimeZone)
		if err != nil {
			return err
		}
		s.TimeZone = zone.String()
	}
	if c.StartsAt != nil {
		if s.StartsAt, err = parseTime("startsAt", c.StartsAt, s.Zone()); err != nil {
			return err
		}
	}
	if c.EndsAt != nil {
		if s.EndsAt, err = parseTime("endsAt", c.EndsAt, s.Zone()); err != nil {
			return err
		}
	}
	if s.Pace == rules.Anytime && s.StartsAt.IsZero() {
		s.StartsAt = now
	}
	if s.Pace == rules.Anytime && s.EndsAt.IsZero() {
		s.EndsAt = s.DefaultEnd()
	}
	return nil
}

// parseTime reads Unix milliseconds, RFC 3339 or a local time in zone. It returns the zero time for null.
func parseTime(field string, raw json.RawMessage, zone *time.Location) (time.Time, error) {
	const lastMilli = 253402300799999 // of the year 9999
	var millis int64
	var text string
	switch {
	case string(raw) == "null":
		return time.Time{}, nil
	case json.Unmarshal(raw, &millis) == nil && millis >= 0 && millis <= lastMilli:
		return time.UnixMilli(millis).UTC(), nil
	case json.Unmarshal(raw, &text) == nil:
		text = strings.Replace(strings.ToUpper(strings.TrimSpace(text)), " ", "T", 1)
	}
	for _, layout := range []string{"2006-01-02T15:04:05", "2006-01-02T15:04"} {
		if t, err := time.Parse(layout+"Z07:00", text); err == nil && t.Unix() >= 0 {
			return t.Truncate(time.Millisecond).UTC(), nil
		}
		if wall, err := time.Parse(layout, text); err == nil && wall.Unix() >= 0 {
			t, exists := rules.AtLocalTime(wall.Truncate(time.Millisecond), zone)
			if !exists {
				return t, invalid("%q is a time that %s skips when its clocks go forward.", field, zone)
			}
			return t, nil
		}
	}
	return time.Time{}, invalid("%q must be Unix milliseconds, or a date and time such as 2027-01-08T19:30, not %.40s.", field, raw)
}

func plainTeamName(index int) string { return fmt.Sprintf("Team %d", index+1) }
