package wire

import "github.com/impatience-race/impatience/internal/player"

// Account is a player as moderators see them.
type Account struct {
	Player     player.Player `json:"player"`
	CreatedAt  int64         `json:"createdAt"`
	Banned     bool          `json:"banned"`
	OffBoards  bool          `json:"offBoards"`
	NameLocked bool          `json:"nameLocked"`
	FormerName *string       `json:"formerName"`
	Moderator  bool          `json:"moderator"`
}

// NewAccount returns what moderators may see of an account.
func NewAccount(a player.Account, moderator bool) Account {
	return Account{a.Player, a.CreatedAt.UnixMilli(), a.Banned, a.OffBoards, a.NameLocked(), OrNull(a.FormerName), moderator}
}

// Report is one complaint about a player, or with no By the server's own flag.
type Report struct {
	Reason    string         `json:"reason"`
	At        int64          `json:"at"`
	By        *player.Player `json:"by"`
	Text      string         `json:"text"`
	Name      string         `json:"name"`
	Quote     *string        `json:"quote"`
	RaceIDs   []string       `json:"raceIds"`
	Dismissed bool           `json:"dismissed"`
}

// Case is a row of the moderators' queue: a player and their open reports. Reason and At are the latest one's.
type Case struct {
	Account
	Reason string   `json:"reason"`
	At     int64    `json:"at"`
	Items  []Report `json:"items"`
}

// Dossier is a player and all the reports that are kept about them.
type Dossier struct {
	Account
	Reports  []Report `json:"reports"`
	Evidence string   `json:"evidence"` // of a solver, in plain words
}

// LogEntry is something that a moderator did, or with no By the operator.
type LogEntry struct {
	ID     string         `json:"id"`
	At     int64          `json:"at"`
	By     *player.Player `json:"by"`
	Action string         `json:"action"`
	Player *player.Player `json:"player"`
	RaceID *string        `json:"raceId"`
	CupID  *string        `json:"cupId"`
	Undo   *Undo          `json:"undo"`
}

// Undo is the POST that reverses an action.
type Undo struct {
	Path string         `json:"path"`
	Body map[string]any `json:"body"`
}

// Summary is the site's numbers.
type Summary struct {
	Players       int `json:"players"`
	Online        int `json:"online"`
	RacesUnderWay int `json:"racesUnderWay"` // solo games that can still be resumed included
	Reports       int `json:"reports"`       // players in the queue
	Bans          int `json:"bans"`          // players who are banned or off the boards
	Moderators    int `json:"moderators"`

	Backup *Backup `json:"backup,omitzero"` // nil if the site makes no daily backups
}

// Backup is how the daily backups are going.
type Backup struct {
	Last    *LastBackup `json:"last"`
	Failure *string     `json:"failure"` // why the latest attempt failed
	Overdue bool        `json:"overdue"`
}

// LastBackup is the latest good backup.
type LastBackup struct {
	At    int64 `json:"at"`
	AgeS  int64 `json:"ageS"`
	Bytes int64 `json:"bytes"`
}
