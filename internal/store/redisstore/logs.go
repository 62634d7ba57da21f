package redisstore

import (
	"context"
	"time"

	"github.com/impatience-race/impatience/internal/store"
)

func logKeys(id string) []string {
	return []string{key("log", id, "head"), key("log", id, "entries")}
}

// CreateLog implements [store.Logs].
func (s *Store) CreateLog(ctx context.Context, id string, closesAt, expiresAt time.Time) error {
	return s.run(ctx, logCreateScript, logKeys(id), closesAt.UnixMilli(), expiryArg(expiresAt)).Err()
}

// Append implements [store.Logs].
func (s *Store) Append(ctx context.Context, id string, a store.Append) (store.Entry, error) {
	verb, channel, marker := s.logAnnouncement(id)
	packed, err := s.run(ctx, logAppendScript, logKeys(id),
		s.Now().UnixMilli(), verb, channel, marker, a.Lane, a.Seq, string(a.Data), store.Millis(a.CloseWithin)).Text()
	if err != nil {
		return store.Entry{}, err
	}
	return decodeEntry([]byte(packed))
}

// CloseLog implements [store.Logs].
func (s *Store) CloseLog(ctx context.Context, id string) error {
	verb, channel, _ := s.logAnnouncement(id)
	return s.run(ctx, logCloseScript, logKeys(id)[:1], s.Now().UnixMilli(), verb, channel).Err()
}

// ReadLog implements [store.Logs].
func (s *Store) ReadLog(ctx context.Context, id string, from int) (store.Page, error) {
	reply, err := s.run(ctx, logReadScript, logKeys(id), s.Now().UnixMilli(), max(from, 0), store.MaxPage).StringSlice()
	if err != nil {
		return store.Page{}, err
	}
	return decodePage(reply)
}

// ExpireLog implements [store.Logs].
func (s *Store) ExpireLog(ctx context.Context, id string, at time.Time) error {
	return s.run(ctx, expireScript, logKeys(id), expiryArg(at)).Err()
}

// FollowLog implements [store.Logs].
func (s *Store) FollowLog(id string, fn func(*store.Entry)) (cancel func()) {
	return s.notices.subscribe(s.logChannels(id), func(notice []byte) {
		// Anything but an entry means "read the log": nil from the broker, or empty from CloseLog.
		if entry, err := decodeEntry(notice); err == nil {
			fn(&entry)
		} else {
			fn(nil)
		}
	})
}
