package backup

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/impatience-race/impatience/internal/store"
)

const (
	maxName = 1024
	// maxExact is the largest number that Redis's scores and scripts keep exactly.
	maxExact = 1 << 53
)

func lineOf(item store.Item) line {
	var expires int64
	if !item.Expires.IsZero() {
		expires = item.Expires.UnixMilli()
	}
	switch {
	case item.Record != nil:
		return line{Record: &recordLine{item.Name, item.Record.Version, expires, item.Record.Value}}
	case item.Log != nil:
		l := &logLine{ID: item.Name, ClosesAt: item.Log.ClosesAt.UnixMilli(), Closed: item.Log.Closed, ExpiresAt: expires}
		for _, e := range item.Log.Entries {
			l.Entries = append(l.Entries, entryLine{e.Lane, e.Seq, e.At.UnixMilli(), e.ClosesAt.UnixMilli(), e.Sum, e.Data})
		}
		return line{Log: l}
	default:
		m := item.Member
		return line{Member: &memberLine{item.Name, m.Member, m.Version, m.Removed, m.Score, m.Tie, expires, m.Data}}
	}
}

// item is the inverse of lineOf. It refuses whatever either store could not
// hold, so that no backup is found wanting half way through loading it.
func (l line) item() (store.Item, error) {
	switch {
	case l.Record != nil:
		item, err := l.Record.item()
		return item, describe(store.RecordKind, l.Record.Key, err)
	case l.Log != nil:
		item, err := l.Log.item()
		return item, describe(store.LogKind, l.Log.ID, err)
	case l.Member != nil:
		item, err := l.Member.item()
		return item, describe(store.RankingKind, l.Member.Ranking, err)
	}
	return store.Item{}, errors.New("want a record, a log, a member or the end")
}

func describe(kind store.Kind, name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s %.80q: %w", kind, name, err)
}

func (r recordLine) item() (store.Item, error) {
	item, err := newItem(r.Key, r.ExpiresAt)
	item.Record = &store.Record{Value: r.Value, Version: r.Version}
	return item, cmp.Or(err, within("version", int64(r.Version), 1, maxExact-1))
}

func (l logLine) item() (store.Item, error) {
	item, err := newItem(l.ID, l.ExpiresAt)
	if err = cmp.Or(err, within("closesAt", l.ClosesAt, 0, maxExact)); err != nil {
		return item, err
	}
	page := store.Page{Length: len(l.Entries), ClosesAt: time.UnixMilli(l.ClosesAt), Closed: l.Closed}
	seqs, at := map[string]int{}, int64(0)
	for offset, e := range l.Entries {
		err := cmp.Or(printable("lane", e.Lane), within("at", e.At, at, maxExact), within("closesAt", e.ClosesAt, 0, maxExact))
		if next := seqs[e.Lane] + 1; e.Seq != next {
			err = fmt.Errorf("seq is %d, and its lane's next is %d", e.Seq, next)
		}
		if err != nil {
			return item, fmt.Errorf("entry %d: %w", offset, err)
		}
		page.Entries = append(page.Entries, store.Entry{
			Lane: e.Lane, Seq: e.Seq, Data: e.Data, Offset: offset,
			At: time.UnixMilli(e.At), ClosesAt: time.UnixMilli(e.ClosesAt), Sum: e.Sum, PrevSum: page.Sum,
		})
		seqs[e.Lane], at, page.Sum = e.Seq, e.At, e.Sum
	}
	item.Log = &page
	return item, nil
}

func (m memberLine) item() (store.Item, error) {
	item, err := newItem(m.Ranking, m.ExpiresAt)
	ranked := store.Ranked{Member: m.Name, Score: m.Score, Tie: m.Tie, Data: m.Data}
	item.Member = &store.Member{Ranked: ranked, Version: m.Version, Removed: m.Removed}
	switch {
	case m.Removed && (m.Version == 0 || m.Score != 0 || m.Tie != 0 || len(m.Data) > 0):
		return item, errors.New("a removed member has a version, and no score, tie or data")
	case m.Tie < 0:
		return item, errors.New("tie is negative")
	}
	return item, cmp.Or(err, printable("member", m.Name),
		within("version", int64(m.Version), 0, maxExact-1), within("score", m.Score, -maxExact, maxExact))
}

func newItem(name string, expiresAt int64) (store.Item, error) {
	item := store.Item{Name: name}
	if name == "" {
		return item, errors.New("it has no name")
	}
	if expiresAt != 0 {
		item.Expires = time.UnixMilli(expiresAt)
	}
	return item, cmp.Or(printable("name", name), within("expiresAt", expiresAt, 0, maxExact))
}

func printable(field, text string) error {
	if len(text) > maxName || strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return fmt.Errorf("%s must be at most %d characters of printable ASCII", field, maxName)
	}
	return nil
}

func within(field string, n, low, high int64) error {
	if n < low || n > high {
		return fmt.Errorf("%s is %d, and must be from %d to %d", field, n, low, high)
	}
	return nil
}
