// Package actions is the log of what moderators and the operator have done.
// It holds ids and no names, so a rename or a deletion has nothing in it to rewrite.
package actions

import (
	"context"
	"crypto/rand"
	"fmt"
	"time"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/telemetry"
)

// MaxEntries is how many entries the log keeps.
const MaxEntries = 10_000

// Action is a kind of thing that was done. The values are part of the public protocol.
type Action string

// The actions, as docs/operators/moderation.md describes them.
const (
	RemoveResult    Action = "remove_result"
	RestoreResult   Action = "restore_result"
	Ban             Action = "ban"
	Unban           Action = "unban"
	TakeOffBoards   Action = "take_off_boards"
	PutOnBoards     Action = "put_on_boards"
	Rename          Action = "rename"
	RevertName      Action = "revert_name"
	FreeName        Action = "free_name"
	Dismiss         Action = "dismiss"
	Reopen          Action = "reopen"
	AddModerator    Action = "add_moderator"
	RemoveModerator Action = "remove_moderator"
	HideCup         Action = "hide_cup"
	ShowCup         Action = "show_cup"
	NewLink         Action = "new_link"
	ClaimLink       Action = "claim_link"
)

// Entry is one action, and the player, race or cup that it was done to.
type Entry struct {
	ID       string    `json:"id"`
	At       time.Time `json:"at"`
	ByID     string    `json:"byId,omitzero"` // empty for the operator
	Action   Action    `json:"action"`
	PlayerID string    `json:"playerId,omitzero"`
	RaceID   string    `json:"raceId,omitzero"`
	CupID    string    `json:"cupId,omitzero"`
}

// settings names what each action that can be undone sets.
var settings = map[Action]string{
	RemoveResult: "result", RestoreResult: "result",
	Ban: "ban", Unban: "ban",
	TakeOffBoards: "boards", PutOnBoards: "boards",
	Rename: "name", RevertName: "name", FreeName: "name",
	Dismiss: "reports", Reopen: "reports",
	AddModerator: "role", RemoveModerator: "role", ClaimLink: "role",
	HideCup: "cup", ShowCup: "cup",
}

// Supersedes reports whether e sets anything that an earlier entry set. An entry
// with a race and no player is about everyone in that race.
func (e Entry) Supersedes(earlier Entry) bool {
	samePlayer := e.PlayerID == earlier.PlayerID || e.PlayerID == "" || earlier.PlayerID == ""
	return samePlayer && e.RaceID == earlier.RaceID && e.CupID == earlier.CupID && settings[e.Action] == settings[earlier.Action]
}

// Log keeps the latest entries.
type Log struct {
	store     store.Store
	telemetry *telemetry.Telemetry
}

// NewLog returns the log kept in s.
func NewLog(s store.Store, t *telemetry.Telemetry) *Log { return &Log{store: s, telemetry: t} }

// Add stamps an entry and stores it.
func (l *Log) Add(ctx context.Context, e Entry) error {
	e.ID, e.At = rand.Text(), l.store.Now()
	data, err := store.Encode(keys.Actions, e)
	if err != nil {
		return err
	}
	latest, size, err := l.store.Range(ctx, keys.Actions.Prefix, 0, 1)
	if err != nil {
		return err
	}
	line := store.Ranked{Member: e.ID, Data: data}
	if size > 0 {
		line.Score = latest[0].Score - 1 // not the time, which two entries can share
	}
	if err := l.store.SetRank(ctx, keys.Actions.Prefix, line, 0); err != nil || size < MaxEntries {
		return err
	}
	return l.trim(ctx)
}

func (l *Log) trim(ctx context.Context) error {
	const most = 10 // more than one, to catch up after a failure
	oldest, _, err := l.store.Range(ctx, keys.Actions.Prefix, MaxEntries, most)
	if err != nil {
		return err
	}
	for _, line := range oldest {
		if err := l.store.RemoveRank(ctx, keys.Actions.Prefix, line.Member, 0); err != nil {
			return err
		}
	}
	return nil
}

// Read returns part of the log, latest first, and its length. It leaves out entries that cannot be read.
func (l *Log) Read(ctx context.Context, from, limit int) ([]Entry, int, error) {
	lines, size, err := l.store.Range(ctx, keys.Actions.Prefix, from, limit)
	entries := make([]Entry, 0, len(lines))
	for _, line := range lines {
		if e, err := store.Decode[Entry](keys.Actions, line.Data); err != nil {
			l.telemetry.Skipped(fmt.Errorf("read %s in %s: %w", line.Member, keys.Actions.Prefix, err))
		} else {
			entries = append(entries, e)
		}
	}
	return entries, size, err
}
