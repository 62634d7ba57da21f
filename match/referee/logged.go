package referee

import (
	"sync"
	"time"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/match"
)

// logged is the data of a log's entry.
type logged struct {
	match.Step
	// At replaces the store's stamp on a bot's move that was made ahead of time.
	At time.Time `json:"at,omitzero"`
}

// spellings remembers the entries that are a move and nothing more, both ways
// round. The rules allow fewer than a thousand, so nearly every move is spared its JSON.
var spellings = struct {
	sync.RWMutex
	data  map[match.Move][]byte
	moves map[string]match.Move
}{data: map[match.Move][]byte{}, moves: map[string]match.Move{}}

func (l logged) bare() bool { return l == logged{Step: match.Step{Move: l.Move}} }

// encode returns bytes that may be shared, and so must not change. It is only
// called for a legal move, which is what bounds spellings.
func (l logged) encode() ([]byte, error) {
	if !l.bare() {
		return store.Encode(l)
	}
	spellings.RLock()
	data, known := spellings.data[l.Move]
	spellings.RUnlock()
	if known {
		return data, nil
	}
	data, err := store.Encode(l)
	if err == nil {
		spellings.Lock()
		defer spellings.Unlock()
		spellings.data[l.Move], spellings.moves[string(data)] = data, l.Move
	}
	return data, err
}

func decodeLogged(data []byte) (logged, error) {
	spellings.RLock()
	move, known := spellings.moves[string(data)]
	spellings.RUnlock()
	if known {
		return logged{Step: match.Step{Move: move}}, nil
	}
	return store.Decode[logged](data)
}
