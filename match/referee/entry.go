package referee

import (
	"sync"
	"time"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/match"
)

// entryData is the data of a log's entry.
type entryData struct {
	match.Step
	// At replaces the store's stamp on a bot's move that was made ahead of time.
	At time.Time `json:"at,omitzero"`
}

// encodingCache remembers the entries that are a move and nothing more, in both
// directions. The rules allow fewer than a thousand, so nearly every move is spared its JSON.
var encodingCache = struct {
	sync.RWMutex
	data  map[match.Move][]byte
	moves map[string]match.Move
}{data: map[match.Move][]byte{}, moves: map[string]match.Move{}}

func (d entryData) isPlainMove() bool { return d == entryData{Step: match.Step{Move: d.Move}} }

// encode returns bytes that may be shared, and so must not change. It is only
// called for a legal move, which is what bounds the cache.
func (d entryData) encode() ([]byte, error) {
	if !d.isPlainMove() {
		return store.Encode(keys.Move, d)
	}
	encodingCache.RLock()
	data, known := encodingCache.data[d.Move]
	encodingCache.RUnlock()
	if known {
		return data, nil
	}
	data, err := store.Encode(keys.Move, d)
	if err == nil {
		encodingCache.Lock()
		defer encodingCache.Unlock()
		encodingCache.data[d.Move], encodingCache.moves[string(data)] = data, d.Move
	}
	return data, err
}

func decodeEntry(data []byte) (entryData, error) {
	encodingCache.RLock()
	move, known := encodingCache.moves[string(data)]
	encodingCache.RUnlock()
	if known {
		return entryData{Step: match.Step{Move: move}}, nil
	}
	d, err := store.Decode[entryData](keys.Move, data)
	if err == nil && d.isPlainMove() {
		_, err = d.encode() // fills the cache, on a node that has only read this move
	}
	return d, err
}
