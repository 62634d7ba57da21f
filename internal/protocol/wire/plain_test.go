package wire

import (
	"encoding/json"
	"reflect"
	"testing"
)

var plainFrames = []string{
	`{"type":"move","raceId":"r-1","epoch":0,"seq":12,"action":"remove","cards":["AS","KD"]}`,
	`{"type":"move","raceId":"r-1","seq":1,"action":"shift","cards":["AS"],"to":4}`,
	`{"seq":3,"action":"undo","type":"move"}`,
	`{"type":"ping","t":1766620800000}`,
}

func TestOrdinaryMovesAndPingsArePlain(t *testing.T) {
	for _, frame := range plainFrames {
		if !new(Request).parsePlain(frame) {
			t.Errorf("%s is not plain", frame)
		}
	}
}

func FuzzPlainParsingAgreesWithJSON(f *testing.F) {
	for _, frame := range plainFrames {
		f.Add(frame)
		for i := range frame {
			for _, slip := range []string{"", " ", "0", "-", `"`, `\`, ",", "}", "é", "\xff"} {
				f.Add(frame[:i] + slip + frame[i+1:])
			}
		}
	}
	f.Add(`{"seq":99999999999999999999}`)
	f.Add(`{"cards":["AS","KD"],"cards":["2C"],"seq":1,"seq":2}`)
	f.Fuzz(func(t *testing.T, frame string) {
		var plain, want Request
		if !plain.parsePlain(frame) {
			return
		}
		if err := json.Unmarshal([]byte(frame), &want); err != nil || !reflect.DeepEqual(plain, want) {
			t.Errorf("%q was read as %+v, where encoding/json gives %+v, %v", frame, plain, want, err)
		}
	})
}

func BenchmarkParse(b *testing.B) {
	for name, frame := range map[string]string{"plain": plainFrames[0], "spaced": plainFrames[0] + " "} {
		b.Run(name, func(b *testing.B) {
			var r Request
			for data := []byte(frame); b.Loop(); {
				if err := r.Parse(data); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
