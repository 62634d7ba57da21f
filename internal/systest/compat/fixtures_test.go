package compat

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/impatience-race/impatience/internal/backup"
	"github.com/impatience-race/impatience/internal/store/boltstore"
	"github.com/impatience-race/impatience/internal/store/testbed"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

// The files of a folder, each of which is gzipped. The stores hold different
// tellings of one story, and the export is of the embedded one.
const (
	embeddedFile    = "impatience.db"
	embeddedAnswers = "embedded-answers.json"
	exportFile      = "export.jsonl"
	redisFile       = "redis-commands.txt"
	redisAnswers    = "redis-answers.json"
	samplesFile     = "samples.json" // from the second release on
)

// fixtures is the folder of one release.
type fixtures string

func (f fixtures) read(t *testing.T, name string) []byte {
	t.Helper()
	packed, err := os.ReadFile(filepath.Join(string(f), name+".gz"))
	check(t, err)
	r, err := gzip.NewReader(bytes.NewReader(packed))
	check(t, err)
	data, err := io.ReadAll(r)
	check(t, err)
	return data
}

func (f fixtures) write(t *testing.T, name string, data []byte) {
	t.Helper()
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write(data)
	check(t, err)
	check(t, w.Close())
	check(t, os.WriteFile(filepath.Join(string(f), name+".gz"), packed.Bytes(), 0o600))
}

func (f fixtures) recording(t *testing.T, name string) (r recording) {
	t.Helper()
	check(t, json.Unmarshal(f.read(t, name), &r))
	return r
}

// embedded opens a copy of the embedded store's file.
func (f fixtures) embedded(t *testing.T) datedStore {
	t.Helper()
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, embeddedFile), f.read(t, embeddedFile), 0o600))
	return openEmbedded(t, dir)
}

// redis opens a Redis that has been given the recorded keys.
func (f fixtures) redis(t *testing.T) datedStore {
	t.Helper()
	server := redistest.Start(t)
	runCommands(t, server, f.read(t, redisFile))
	return openRedis(t, server)
}

// imported restores the export into an empty store.
func (f fixtures) imported(t *testing.T, into datedStore) datedStore {
	t.Helper()
	file, err := backup.Open(t.Context(), bytes.NewReader(f.read(t, exportFile)), "")
	check(t, err)
	defer file.Close()
	check(t, file.Import(t.Context(), into))
	return into
}

func openEmbedded(t *testing.T, dir string) datedStore {
	t.Helper()
	st, err := boltstore.Open(dir)
	check(t, err)
	t.Cleanup(func() { check(t, st.Close()) })
	return st
}

func openRedis(t *testing.T, server *redistest.Server) datedStore {
	t.Helper()
	return testbed.Redis(t, server.URL()).(datedStore)
}
