// Package backup writes all that a store holds as JSON lines, and restores it to
// a store of any kind. docs/operators/backup.md describes the format.
package backup

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"unicode/utf8"

	"github.com/impatience-race/impatience/internal/store"
)

const (
	formatVersion = 1
	// maxLine bounds memory. It is over twice the log of a race in which every
	// seat uses every action.
	maxLine = 128 << 20
)

// line is a line of a backup, less its checksum. Exactly one field is set.
type line struct {
	Header *header     `json:"impatienceBackup,omitzero"`
	Record *recordLine `json:"record,omitzero"`
	Log    *logLine    `json:"log,omitzero"`
	Member *memberLine `json:"member,omitzero"`
	End    *Counts     `json:"end,omitzero"`
	// Failed takes the place of End, to tell a reader why there is none.
	Failed *string `json:"failed,omitzero"`
}

type header struct {
	Version   int   `json:"version"`
	StartedAt int64 `json:"startedAt"`
}

type recordLine struct {
	Key       string        `json:"key"`
	Version   store.Version `json:"version"`
	ExpiresAt int64         `json:"expiresAt,omitzero"`
	Value     blob          `json:"value"`
}

type logLine struct {
	ID        string      `json:"id"`
	ClosesAt  int64       `json:"closesAt"`
	Closed    bool        `json:"closed,omitzero"`
	ExpiresAt int64       `json:"expiresAt,omitzero"`
	Entries   []entryLine `json:"entries,omitempty"`
}

type entryLine struct {
	Lane     string `json:"lane"`
	Seq      int    `json:"seq"`
	At       int64  `json:"at"`
	ClosesAt int64  `json:"closesAt"`
	Sum      uint64 `json:"sum,string"`
	Data     blob   `json:"data"`
}

type memberLine struct {
	Ranking   string        `json:"ranking"`
	Name      string        `json:"name"`
	Version   store.Version `json:"version,omitzero"`
	Removed   bool          `json:"removed,omitzero"`
	Score     int64         `json:"score,omitzero"`
	Tie       int64         `json:"tie,omitzero"`
	ExpiresAt int64         `json:"expiresAt,omitzero"`
	Data      blob          `json:"data,omitempty"`
}

// Counts are the numbers of lines of each kind in a backup.
type Counts struct {
	Records int `json:"records"`
	Logs    int `json:"logs"`
	Members int `json:"members"`
}

func (c *Counts) add(item store.Item) {
	switch {
	case item.Record != nil:
		c.Records++
	case item.Log != nil:
		c.Logs++
	default:
		c.Members++
	}
}

func (c Counts) String() string {
	return fmt.Sprintf("records: %d, logs: %d, ranking members: %d", c.Records, c.Logs, c.Members)
}

// blob is opaque bytes: a string if they are text, so that grep finds them, and
// otherwise an object that holds them in base64.
type blob []byte

type binaryBlob struct {
	Base64 []byte `json:"base64"`
}

func (b blob) MarshalJSON() ([]byte, error) {
	if utf8.Valid(b) {
		return json.Marshal(string(b))
	}
	return json.Marshal(binaryBlob{b})
}

func (b *blob) UnmarshalJSON(data []byte) error {
	if data[0] == '{' {
		var binary binaryBlob
		err := json.Unmarshal(data, &binary)
		*b = binary.Base64
		return err
	}
	var text string
	err := json.Unmarshal(data, &text)
	*b = blob(text)
	return err
}

// checksum runs over the lines so far, so the first line that is changed,
// missing or out of place is the one at which it fails.
type checksum uint32

const trailerLength = len(`,"crc":"01234567"}`)

// trailer takes in the start of a line, and returns how that line must end.
func (c *checksum) trailer(start []byte) string {
	*c = checksum(crc32.Update(uint32(*c), crc32.IEEETable, start))
	return fmt.Sprintf(`,"crc":"%08x"}`, uint32(*c))
}
