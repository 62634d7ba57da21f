package server

import (
	"net/http"
	"runtime"
	"slices"
)

const bulkChunk = 32 << 10

// bulkWriter writes a JSON answer that may run to megabytes.
type bulkWriter struct{ w http.ResponseWriter }

func beginBulk(w http.ResponseWriter) bulkWriter {
	beginJSON(w)
	return bulkWriter{w}
}

// write reports whether the client is still there. It yields between chunks, so
// that moves do not queue for the processor behind long copies to sockets.
func (b bulkWriter) write(parts ...[]byte) bool {
	for _, part := range parts {
		for chunk := range slices.Chunk(part, bulkChunk) {
			if _, err := b.w.Write(chunk); err != nil {
				return false
			}
			runtime.Gosched()
		}
	}
	return true
}
