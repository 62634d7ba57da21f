package backup

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"

	"github.com/impatience-race/impatience/internal/store"
)

// Export writes a backup of from to w. After an error, what it wrote is refused by [Check].
func Export(ctx context.Context, from store.Dumper, w io.Writer) (Counts, error) {
	out := writer{w: bufio.NewWriterSize(w, 64<<10)}
	if err := out.write(line{Header: &header{formatVersion, from.Now().UnixMilli()}}); err != nil {
		return Counts{}, err
	}
	var counts Counts
	err := copyStore(ctx, from, func(item store.Item) error {
		if item.Record != nil && item.Name == unfinishedKey {
			return ErrUnfinished
		}
		l := lineOf(item)
		// The time to learn that a backup cannot be restored is while the store exists.
		if _, err := l.item(); err != nil {
			return err
		}
		counts.add(item)
		return out.write(l)
	})
	if err != nil {
		_ = out.write(line{Failed: new(err.Error())}) // the failure may be w's own
		_ = out.w.Flush()
		return Counts{}, err
	}
	if err := out.write(line{End: &counts}); err != nil {
		return Counts{}, err
	}
	return counts, out.w.Flush()
}

type writer struct {
	w   *bufio.Writer
	sum checksum
}

func (w *writer) write(l line) error {
	text, err := json.Marshal(l)
	if err != nil {
		return err
	}
	text = text[:len(text)-1] // the trailer closes the object
	if len(text)+trailerLength > maxLine {
		return fmt.Errorf("%.80s… is over the limit of %d MiB", text, maxLine>>20)
	}
	_, err = w.w.Write(append(text, w.sum.trailer(text)+"\n"...))
	return err
}
