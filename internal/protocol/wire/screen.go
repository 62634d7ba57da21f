package wire

import (
	"slices"
	"strings"

	"github.com/impatience-race/impatience/internal/player"
)

// Screen is a big screen as its displays see it.
type Screen struct {
	ID string `json:"id"`
	// HasRoom says that there is a room to follow on the screen's socket.
	HasRoom bool `json:"hasRoom"`
	// Invite is nil unless the host has chosen to show it.
	Invite *ScreenInvite `json:"invite"`
}

// ScreenInvite is the way into what a screen shows.
type ScreenInvite struct {
	Path string  `json:"path"`
	Code *string `json:"code"`
}

// ScreenView is all that a screen shows besides its room.
type ScreenView struct {
	Screen Screen     `json:"screen"`
	Cup    *ScreenCup `json:"cup"`
}

// ScreenCup is a cup and the top of its table. It is a type of its own, so that nothing
// added to a cup reaches a screen unasked.
type ScreenCup struct {
	Title        string           `json:"title"`
	Pace         string           `json:"pace"`
	Format       string           `json:"format"`
	State        string           `json:"state"`
	StartsAt     *int64           `json:"startsAt"`
	EndsAt       *int64           `json:"endsAt"`
	EntriesOpen  bool             `json:"entriesOpen"`
	EntrantCount int              `json:"entrantCount"`
	Games        []string         `json:"games"`
	Standings    []screenStanding `json:"standings"`
	Teams        []screenTeam     `json:"teams"`
}

type screenStanding struct {
	Player       player.Player `json:"player"`
	Place        int           `json:"place"`
	Points       int           `json:"points"`
	Rounds       []*int        `json:"rounds"`
	Team         *string       `json:"team"`
	OutAfter     *int          `json:"outAfter"`
	Disqualified bool          `json:"disqualified"`
}

type screenTeam struct {
	Name   string  `json:"name"`
	Place  int     `json:"place"`
	Points float64 `json:"points"`
}

// NewScreenCup returns what a screen shows of a cup.
func NewScreenCup(v CupView) *ScreenCup {
	c := v.Cup
	return &ScreenCup{
		Title:        c.Title,
		Pace:         c.Pace,
		Format:       c.Format,
		State:        c.State,
		StartsAt:     c.StartsAt,
		EndsAt:       c.EndsAt,
		EntriesOpen:  c.EntriesOpen,
		EntrantCount: c.EntrantCount,
		Games:        Each(c.Rounds, func(r CupRound) string { return r.Game }),
		Standings:    Each(v.Standings, func(s CupStanding) screenStanding { return newScreenStanding(s, c.Teams) }),
		Teams:        Each(v.Teams, func(t TeamStanding) screenTeam { return screenTeam{t.Name, t.Place, t.Points} }),
	}
}

func newScreenStanding(s CupStanding, teams []string) screenStanding {
	row := screenStanding{Player: s.Player, Place: s.Place, Points: s.Points, OutAfter: s.OutAfter, Disqualified: s.Disqualified}
	row.Rounds = Each(s.Rounds, func(cell *CupCell) *int {
		if cell == nil {
			return nil
		}
		return &cell.Points
	})
	if s.Team != nil {
		row.Team = &teams[*s.Team]
	}
	return row
}

// ScreenMessage is the live socket's message for a screen.
func ScreenMessage(v ScreenView) []byte {
	return Encode(struct {
		Type string `json:"type"`
		ScreenView
	}{"screen", v})
}

// ForScreen returns the room with nothing in it that would let a viewer join.
func (r Room) ForScreen() Room {
	if r.Title != nil {
		r.Title = new(Mask(*r.Title, r.Code))
	}
	r.Code = ""
	if r.Cup != nil {
		cup := *r.Cup
		cup.ID, r.Cup = "", &cup
	}
	if r.Race != nil {
		race := *r.Race
		race.Cup, r.Race = RaceCup{}, &race
	}
	return r
}

// Mask hides each word of text that holds one of secrets in any case, as a pasted invite link does.
func Mask(text string, secrets ...string) string {
	words := strings.Split(text, " ")
	for i, word := range words {
		holds := func(secret string) bool {
			return secret != "" && strings.Contains(strings.ToUpper(word), strings.ToUpper(secret))
		}
		if slices.ContainsFunc(secrets, holds) {
			words[i] = "••••••"
		}
	}
	return strings.Join(words, " ")
}
