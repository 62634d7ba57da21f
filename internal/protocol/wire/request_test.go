package wire_test

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
)

// Whatever a frame holds, it is a request or a refusal, and what is sent back is JSON.
func FuzzParseRequest(f *testing.F) {
	for _, frame := range []string{
		`{"type":"move","raceId":"r","seq":1,"epoch":0,"action":"remove","cards":["AS","KD"]}`,
		`{"type":"move","action":"remove","cards":["AS","AS","",null],"to":-1}`,
		`{"type":"ping","t":{"nested":[1e999]}}`,
		`{"type":"settings","timeLimitS":99999999999,"seats":1.5}`,
		`{"type":"\ud800"}`, `[]`, `"type"`, ``, "\xff",
	} {
		f.Add([]byte(frame))
	}
	f.Fuzz(func(t *testing.T, frame []byte) {
		var req wire.Request
		err := req.Parse(frame)
		if err == nil {
			if pong := wire.Pong(req.T, time.Time{}); !json.Valid(pong) {
				t.Fatalf("the pong is %s", pong)
			}
			_, err = req.Move()
		}
		if err != nil && (refusal.CodeOf(err) == "" || !json.Valid(wire.Error(err, nil))) {
			t.Fatalf("%v is not a refusal that can be sent", err)
		}
	})
}
