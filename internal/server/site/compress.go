package site

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync"

	"github.com/andybalholm/brotli"
)

// A writer's tables are a hundred times the size of a page, so writers are reused.
var gzipWriters = sync.Pool{New: func() any {
	w, _ := gzip.NewWriterLevel(nil, gzip.BestCompression) // It refuses only an unknown level.
	return w
}}

func packGzip(plain []byte) []byte {
	w := gzipWriters.Get().(*gzip.Writer)
	defer gzipWriters.Put(w)
	return pack(w, plain)
}

// packBrotli gives a seventh less than gzip.
func packBrotli(plain []byte) []byte {
	const windowBits = 17 // Enough for the largest file, and a wider window costs memory.
	return pack(brotli.NewWriterOptions(nil, brotli.WriterOptions{Quality: brotli.BestCompression, LGWin: windowBits}), plain)
}

type compressor interface {
	io.WriteCloser
	Reset(io.Writer)
}

// pack returns nil for content that does not shrink.
func pack(w compressor, plain []byte) []byte {
	var packed bytes.Buffer
	w.Reset(&packed)
	if _, err := w.Write(plain); err != nil || w.Close() != nil || packed.Len() >= len(plain) {
		return nil
	}
	return packed.Bytes()
}

func accepts(r *http.Request, coding string) bool {
	for offer := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		offered, parameter, _ := strings.Cut(offer, ";")
		if strings.EqualFold(strings.TrimSpace(offered), coding) {
			weight, err := strconv.ParseFloat(strings.TrimPrefix(strings.TrimSpace(parameter), "q="), 64)
			return err != nil || weight > 0
		}
	}
	return false
}
