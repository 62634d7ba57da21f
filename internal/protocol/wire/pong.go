package wire

import (
	"encoding/json"
	"time"
)

// Pong answers a ping.
func Pong(t json.RawMessage, now time.Time) []byte {
	return Encode(struct {
		Type string          `json:"type"`
		T    json.RawMessage `json:"t"`
		Now  int64           `json:"now"`
	}{"pong", t, now.UnixMilli()})
}
