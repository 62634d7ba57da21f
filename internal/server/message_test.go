package server_test

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/impatience-race/impatience/engine"
)

// These types are written from the protocol's documentation rather than taken
// from package wire, so that renaming a field there fails a test here.

type message struct {
	raw string

	Type       string
	Now        int64
	Room       room
	Rooms      []room
	NextCursor *string
	InviteURL  string
	RaceID     string
	Seq, Epoch int
	engine.Layout
	Opening     engine.Layout
	Line        []engine.Play
	Left        int
	State       string
	FrozenUntil int64
	Hint        *struct {
		Winnable bool
		Action   engine.Action
		Cards    []engine.Card
		To       int
	}
	Rescued *struct {
		Kept    int
		Mistake engine.Play
	}
	Racers []struct {
		PlayerID, State string
		Left, BestLeft  int
	}
	Boards []struct {
		PlayerID string
		engine.Layout
	}
	DealCode  string
	Rated     bool
	Standings []standing
	Runs      []struct {
		PlayerID string
		Moves    []move
		Accuracy *float64
		Mistakes []struct {
			Seq, RecoveredSeq int
			CostMs            int64
			Play, Better      engine.Play
		}
	}
	ClosedUntil        int64
	Entries            []entry
	Pinned             *entry
	Ghost              ghost
	Lines              []struct{ PlayerID, Name, Text string }
	PlayerID, Reaction string
	Code, Message      string
}

type entry struct {
	Rank, Value int
	Player      struct{ ID, Name string }
	RaceID      string
	Provisional bool
	Unranked    struct{ Code string }
}

type ghost struct {
	RaceID, PlayerID, Name string
	TimeMs                 int64
}

type move struct {
	Seq, Left int
	AtMs      int64
	Action    string
	Cards     []engine.Card
}

type room struct {
	Code, Game, Phase, HostID, Title, Mode, Day string
	OwnerID, OwnerName                          string
	Seats, Audience                             int
	Rated, Locked                               bool
	DealCode                                    string
	DealWinnable                                *bool
	AutoStartAt                                 int64
	Members                                     []member
	Series                                      struct {
		RaceCount int
		WinnerID  string
		Tallies   []struct {
			PlayerID string
			RacesWon int
		}
	}
	Race struct {
		ID, Game         string
		Rated            bool
		StartsAt, EndsAt int64
		Racers           []member
		Ghost            ghost
	}
}

type member struct {
	PlayerID, Name, Role, Level       string
	Ready, Online, Bot, Waiting, Idle bool
}

type standing struct {
	PlayerID, Name, State         string
	Bot, Absent                   bool
	Place, BestLeft, Moves, Score int
	TimeMs                        *int64
	Unranked                      struct{ Code, Message string }
	Rating                        *struct {
		Value, Change int
		Provisional   bool
	}
}

// member returns the zero member if the player is not in the room.
func (r room) member(id string) member {
	if i := slices.IndexFunc(r.Members, func(m member) bool { return m.PlayerID == id }); i >= 0 {
		return r.Members[i]
	}
	return member{}
}

func encode(t *testing.T, v any) []byte {
	t.Helper()
	switch v := v.(type) {
	case nil:
		return nil
	case string:
		return []byte(v)
	}
	data, err := json.Marshal(v)
	check(t, err)
	return data
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s: got %+v, want %+v", what, got, want)
	}
}

func contains(t *testing.T, what, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Fatalf("%s: %q does not contain %q", what, got, want)
	}
}
