package backup

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
)

// BadLineError says where and why a backup is refused.
type BadLineError struct {
	Line  int
	Cause error
}

func (e *BadLineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Cause) }

func (e *BadLineError) Unwrap() error { return e.Cause }

var errCutShort = errors.New("the backup is cut short: it has no end line")

// Summary describes a backup that has been read to its end.
type Summary struct {
	Counts
	StartedAt time.Time // on the clock of the store that it is of
	sum       checksum
}

// Check reads a whole backup, and returns a [*BadLineError] unless it can be restored.
func Check(ctx context.Context, r io.Reader) (Summary, error) {
	return read(ctx, r, func(store.Item, int) error { return nil })
}

// read calls found with each item and the length of its line.
func read(ctx context.Context, r io.Reader, found func(item store.Item, size int) error) (Summary, error) {
	lines := bufio.NewScanner(r)
	lines.Buffer(make([]byte, 64<<10), maxLine+len("\r\n"))
	var p parser
	for lines.Scan() {
		if err := ctx.Err(); err != nil {
			return Summary{}, err
		}
		item, err := p.parse(lines.Bytes())
		if err != nil && lines.Err() != nil {
			return Summary{}, lines.Err() // which is what cut this line short
		}
		if err != nil {
			return Summary{}, &BadLineError{p.lines, err}
		}
		if item == nil {
			continue
		}
		if err := found(*item, len(lines.Bytes())); err != nil {
			return Summary{}, err
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return Summary{}, &BadLineError{p.lines + 1, fmt.Errorf("longer than the limit of %d MiB", maxLine>>20)}
	case err != nil:
		return Summary{}, err
	case p.lines == 0:
		return Summary{}, &BadLineError{1, errors.New("the input is empty")}
	case !p.ended:
		return Summary{}, &BadLineError{p.lines + 1, errCutShort}
	}
	return p.Summary, nil
}

type parser struct {
	Summary
	lines int
	ended bool
}

// parse takes the next line, and returns its item if it has one.
func (p *parser) parse(text []byte) (*store.Item, error) {
	p.lines++
	switch {
	case p.lines == 1:
		return nil, p.parseHeader(text)
	case p.ended:
		return nil, errors.New("there is more after the end line")
	}
	l, err := p.verifyChecksum(text)
	switch {
	case err != nil:
		return nil, err
	case l.Failed != nil:
		return nil, fmt.Errorf("the export failed here: %.500q", *l.Failed)
	case l.End != nil && *l.End != p.Counts:
		return nil, fmt.Errorf("the end line counts %v, but there were %v", *l.End, p.Counts)
	case l.End != nil:
		p.ended = true
		return nil, nil
	}
	item, err := l.item()
	if err != nil {
		return nil, err
	}
	p.add(item)
	return &item, checkUsable(item)
}

// parseHeader reads the version before anything that a later version may change.
func (p *parser) parseHeader(text []byte) error {
	var first struct {
		Header struct{ Version int } `json:"impatienceBackup"`
	}
	switch err := json.Unmarshal(text, &first); {
	case bytes.HasPrefix(text, []byte("\x1f\x8b")):
		return errors.New("this is compressed: pipe it through gunzip")
	case bytes.HasPrefix(text, []byte("\xff\xfe")), bytes.HasPrefix(text, []byte("\xef\xbb\xbf")):
		return errors.New("this has been re-encoded, as Windows PowerShell's > does: convert it to UTF-8 with no byte order mark")
	case err != nil || first.Header.Version < 1:
		return errors.New("this is not the start of a backup from impatience export")
	case first.Header.Version > formatVersion:
		return store.CheckVersion("version", first.Header.Version, formatVersion)
	}
	l, err := p.verifyChecksum(text)
	if l.Header != nil {
		p.StartedAt = time.UnixMilli(l.Header.StartedAt)
	}
	return err
}

func (p *parser) verifyChecksum(text []byte) (line, error) {
	start := len(text) - trailerLength
	if start < 0 || !bytes.HasPrefix(text[start:], []byte(`,"crc":"`)) {
		return line{}, errors.New("it is cut short or damaged: it does not end in a checksum")
	}
	if p.sum.trailer(text[:start]) != string(text[start:]) {
		return line{}, errors.New("wrong checksum: this line is damaged, or the one before it is missing")
	}
	var sealed struct {
		line
		CRC string `json:"crc"`
	}
	// A field that this release does not know would be data lost in silence.
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&sealed); err != nil {
		return line{}, err
	}
	l, kinds := sealed.line, 0
	for _, set := range []bool{l.Header != nil, l.Record != nil, l.Log != nil, l.Member != nil, l.End != nil, l.Failed != nil} {
		if set {
			kinds++
		}
	}
	if kinds != 1 || decoder.InputOffset() != int64(len(text)) {
		return line{}, errors.New("a line must hold exactly one thing")
	}
	return l, nil
}

// checkUsable refuses an item that a server of this release could not run on.
func checkUsable(item store.Item) error {
	switch {
	case item.Member != nil:
		return describe(store.RankingKind, item.Name, checkFormat(item.Name, item.Member.Data))
	case item.Log != nil:
		for _, e := range item.Log.Entries {
			if err := keys.Move.Check(e.Data); err != nil {
				return describe(store.LogKind, item.Name, err)
			}
		}
		return nil
	case item.Name == unfinishedKey:
		return describe(store.RecordKind, item.Name, errors.New("the key is reserved"))
	default:
		return describe(store.RecordKind, item.Name, checkFormat(item.Name, item.Record.Value))
	}
}

// checkFormat refuses a value that is too new. A kind that this release does not
// know is restored as it is, since nothing here will read it.
func checkFormat(name string, value []byte) error {
	if format, known := keys.FormatOf(name); known {
		return format.Check(value)
	}
	return nil
}
