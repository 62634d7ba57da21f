package wire

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/impatience-race/impatience/internal/player"
)

func TestACupsPageIsWrittenAsJSONWouldWriteIt(t *testing.T) {
	row := CupStanding{
		Score:  Score{Player: player.Player{ID: "p", Name: `"Zoë"`}, Place: 1},
		Rounds: []*CupCell{{RaceID: "r", Place: 1, Points: 2, TimeMs: new(int64(3))}, nil, {RaceID: `\`, BestLeft: 4}},
	}
	for _, standings := range [][]CupStanding{{}, {row, row}} {
		page := CupPage{CupView: CupView{Standings: standings}, You: &CupPart{Standing: &row}}
		var got, want any
		if json.Unmarshal(page.Encode(), &got) != nil || json.Unmarshal(Encode(page), &want) != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got  %s\nwant %s", page.Encode(), Encode(page))
		}
	}
}
