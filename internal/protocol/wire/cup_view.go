package wire

import (
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/player"
)

// Cup is a cup as anyone with its id sees it.
type Cup struct {
	ID          string          `json:"id"`
	Title       string          `json:"title"`
	Description *string         `json:"description"`
	Pace        string          `json:"pace"`
	Format      string          `json:"format"`
	State       string          `json:"state"`
	Public      bool            `json:"public"`
	Duel        bool            `json:"duel"`
	Duellists   []player.Player `json:"duellists"`
	Hidden      bool            `json:"hidden"`
	Organiser   *player.Player  `json:"organiser"`
	RoomCode    *string         `json:"roomCode"`

	CreatedAt int64  `json:"createdAt"`
	StartsAt  *int64 `json:"startsAt"`
	EndsAt    *int64 `json:"endsAt"`
	EndedAt   *int64 `json:"endedAt"`

	BreakS        int  `json:"breakS"`
	HostStarts    bool `json:"hostStarts"`
	Rated         bool `json:"rated"`
	Seats         int  `json:"seats"`
	TimeLimitS    int  `json:"timeLimitS"`
	FinishWindowS *int `json:"finishWindowS"`

	EntriesOpen   bool `json:"entriesOpen"`
	EntriesClosed bool `json:"entriesClosed"`
	EntrantCount  int  `json:"entrantCount"`

	Rounds      []CupRound `json:"rounds"`
	NextRound   *int       `json:"nextRound"`
	NextRoundAt *int64     `json:"nextRoundAt"`

	Teams        []string        `json:"teams"`
	BalanceTeams bool            `json:"balanceTeams"`
	Repeat       *string         `json:"repeat"`
	TimeZone     *string         `json:"timeZone"`
	Series       *CupSeries      `json:"series"`
	Winners      []player.Player `json:"winners"`
}

// CupRound is one round of a cup.
type CupRound struct {
	Number     int               `json:"number"`
	Game       string            `json:"game"`
	Difficulty solver.Difficulty `json:"difficulty"`
	State      string            `json:"state"`
	Void       bool              `json:"void"`
	RaceID     *string           `json:"raceId"`
	RacerCount int               `json:"racerCount"`
}

// CupSeries is a cup's place among those that repeat it.
type CupSeries struct {
	ID         string  `json:"id"`
	Number     int     `json:"number"`
	Season     int     `json:"season"`
	PreviousID *string `json:"previousId"`
	NextID     *string `json:"nextId"`
	URL        string  `json:"url"`
}

// CupView is a cup with a page of its table.
type CupView struct {
	Cup        Cup            `json:"cup"`
	Standings  []CupStanding  `json:"standings"`
	Size       int            `json:"size"`
	NextCursor *string        `json:"nextCursor"`
	Teams      []TeamStanding `json:"teams"`
}

// Score is a player's place in a table of points.
type Score struct {
	Player player.Player `json:"player"`
	Place  int           `json:"place"`
	Points int           `json:"points"`
	Clears int           `json:"clears"`
	TimeMs int64         `json:"timeMs"`
}

// CupStanding is one entrant's row.
type CupStanding struct {
	Score
	Team         *int       `json:"team"`
	OutAfter     *int       `json:"outAfter"`
	Disqualified bool       `json:"disqualified"`
	Rounds       []*CupCell `json:"rounds"`
}

// CupCell is one entrant's round.
type CupCell struct {
	RaceID   string `json:"raceId"`
	Place    int    `json:"place"`
	Points   int    `json:"points"`
	TimeMs   *int64 `json:"timeMs"`
	BestLeft int    `json:"bestLeft"`
}

// TeamStanding is one team's row.
type TeamStanding struct {
	Team        int        `json:"team"`
	Name        string     `json:"name"`
	Place       int        `json:"place"`
	Points      float64    `json:"points"`
	MemberCount int        `json:"memberCount"`
	Rounds      []*float64 `json:"rounds"`
}

// CupPart is the viewer's own part in a cup.
type CupPart struct {
	Organiser bool          `json:"organiser"`
	Entered   bool          `json:"entered"`
	Standing  *CupStanding  `json:"standing"`
	Attempts  []*CupAttempt `json:"attempts"`
}

// CupAttempt is the viewer's attempt at a round.
type CupAttempt struct {
	RoomCode string `json:"roomCode"`
	RaceID   string `json:"raceId"`
	Finished bool   `json:"finished"`
}

// PlayerCup is a line of one player's list of cups.
type PlayerCup struct {
	Cup
	Entered    bool `json:"entered"`
	Place      *int `json:"place"`
	Points     *int `json:"points"`
	RoundsLeft int  `json:"roundsLeft"`
}

// CupMessage is the live socket's message for a cup.
func CupMessage(view CupView) []byte {
	return Encode(struct {
		Type string `json:"type"`
		CupView
	}{"cup", view})
}

// Season is one season of a repeating cup, with a page of its table.
type Season struct {
	Series     SeasonSeries     `json:"series"`
	Cups       []SeasonCup      `json:"cups"`
	Standings  []SeasonStanding `json:"standings"`
	Size       int              `json:"size"`
	NextCursor *string          `json:"nextCursor"`
}

// SeasonSeries is the series that a season belongs to.
type SeasonSeries struct {
	ID          string  `json:"id"`
	Title       string  `json:"title"`
	Repeat      *string `json:"repeat"`
	TimeZone    *string `json:"timeZone"`
	CurrentID   string  `json:"currentId"`
	Season      int     `json:"season"`
	SeasonCount int     `json:"seasonCount"`
}

// SeasonCup is one cup of a season.
type SeasonCup struct {
	ID           string          `json:"id"`
	Number       int             `json:"number"`
	State        string          `json:"state"`
	StartsAt     *int64          `json:"startsAt"`
	EntrantCount int             `json:"entrantCount"`
	Winners      []player.Player `json:"winners"`
}

// SeasonStanding is one player's row in a season's table.
type SeasonStanding struct {
	Score
	CupCount int `json:"cupCount"`
	CupsWon  int `json:"cupsWon"`
}
