package server_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var draft = flag.String("record", "", "replay the draft in `FILE`, and add it, filled in, to "+promised)

// prose names the fields that are written for players, whose wording is not promised.
var prose = []string{"message", "summary", "advice", "suggestedName"}

func TestRecord(t *testing.T) {
	if *draft == "" {
		return // not a skip, which CI takes for a missing tool
	}
	steps := readRecording(t, *draft)
	inFakeTime(t, func(w *world) {
		r := newReplay(w, steps)
		r.recording = true
		r.play(*draft)
		file, err := os.OpenFile(filepath.Join(promised, filepath.Base(*draft)), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		check(w.t, err)
		for _, s := range steps {
			_, err := fmt.Fprintln(file, compact(s))
			check(w.t, err)
		}
		check(w.t, file.Close())
	})
}

// compact returns JSON in which a placeholder's brackets stay readable.
func compact(v any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		panic(err)
	}
	return strings.TrimSpace(text.String())
}

// fillIn replaces what a step was drafted to hear with all that it heard.
func (r *replay) fillIn(s *step, heard []byte) {
	if s.Abridged {
		return
	}
	var drafted any
	if s.Hear != nil {
		check(r.t, json.Unmarshal(s.Hear, &drafted))
	}
	s.Hear = json.RawMessage(r.transcribe("", drafted, bytes.TrimSpace(heard)))
}

// transcribe returns a value with placeholders for what differs between replays.
// It works on text, which keeps fields in the server's order.
func (r *replay) transcribe(key string, drafted any, value json.RawMessage) string {
	var decoded any
	check(r.t, json.Unmarshal(value, &decoded))
	if text, _ := drafted.(string); placeholder.MatchString(text) {
		return compact(text)
	}
	switch decoded := decoded.(type) {
	case obj:
		fields, _ := drafted.(obj)
		return r.transcribeObject(key, fields, value)
	case []any:
		var items []json.RawMessage
		check(r.t, json.Unmarshal(value, &items))
		drafts, _ := drafted.([]any)
		var written []string
		for i, item := range items {
			var draft any
			if i < len(drafts) && drafts[i] != "<others>" {
				draft = drafts[i]
			}
			written = append(written, r.transcribe(key, draft, item))
		}
		if slices.Contains(drafts, "<others>") {
			written = append(written, `"<others>"`)
		}
		return "[" + strings.Join(written, ",") + "]"
	case string:
		if slices.Contains(prose, key) {
			return `"<text>"`
		}
		for name, bound := range r.values {
			if text, ok := bound.(string); ok {
				decoded = strings.ReplaceAll(decoded, text, "<"+name+">")
			}
		}
		return compact(decoded)
	case float64:
		if since := int64(decoded) - r.began.UnixMilli(); since >= 0 {
			return fmt.Sprintf(`"<at:%d>"`, since)
		}
		if slices.Contains([]string{"timeMs", "atMs", "costMs", "durationMs", "fastestMs"}, key) {
			return fmt.Sprintf(`"<ms:%s>"`, value)
		}
	}
	return string(value)
}

func (r *replay) transcribeObject(key string, drafted obj, value json.RawMessage) string {
	var written []string
	decoder := json.NewDecoder(bytes.NewReader(value))
	_, err := decoder.Token()
	check(r.t, err)
	for decoder.More() {
		token, err := decoder.Token()
		check(r.t, err)
		var field json.RawMessage
		check(r.t, decoder.Decode(&field))
		name := token.(string)
		kind := name
		if slices.Contains(prose, key) {
			kind = key
		}
		written = append(written, compact(name)+":"+r.transcribe(kind, drafted[name], field))
	}
	for _, name := range slices.Sorted(maps.Keys(drafted)) {
		if drafted[name] == "<absent>" {
			written = append(written, compact(name)+`:"<absent>"`)
		}
	}
	return "{" + strings.Join(written, ",") + "}"
}
