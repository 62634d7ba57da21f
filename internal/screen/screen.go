// Package screen keeps the links of big screens. A room's code and a cup's id both let
// people in, so a link has an id of its own, from which neither can be worked out.
package screen

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
)

const (
	// idLength gives 60 bits, and can still be typed with a television's remote.
	idLength = 12
	// keptFor is how long a link outlives its last use. It is longer than a room does.
	keptFor = 400 * 24 * time.Hour
	// renewAfter keeps a link in use from being written at every use.
	renewAfter = 24 * time.Hour
)

// idEncoding is Crockford's, which has no letters that look like digits.
var idEncoding = base32.NewEncoding("0123456789abcdefghjkmnpqrstvwxyz")

var misread = strings.NewReplacer("o", "0", "i", "1", "l", "1", "-", "", " ", "")

var errNoScreen = refusal.New(refusal.NotFound, "There is no big screen with that link. The room or the cup's page has the right one.")

// Subject is what a screen shows: a room or a cup, and never both.
type Subject struct {
	RoomCode string `json:"roomCode,omitzero"`
	CupID    string `json:"cupId,omitzero"`
}

// Screen is a subject's one big screen, however many displays have it open.
type Screen struct {
	ID string `json:"id"`
	Subject
	// ShowsInvite is the host's choice to put the way in on the screen.
	ShowsInvite bool      `json:"showsInvite,omitzero"`
	UsedAt      time.Time `json:"usedAt"`
}

// Service finds screens by their subjects and by their ids.
type Service struct {
	store    store.Store
	joinCode string
	secrets  store.Table[string]
	screens  store.Table[Screen]
}

// NewService returns the screens kept in s. On a private site, links last only as long as
// joinCode does: an old one could otherwise watch for ever, and scan the new invite.
func NewService(s store.Store, joinCode string) *Service {
	return &Service{
		joinCode: joinCode,
		store:    s,
		secrets:  store.Table[string]{Records: s, Format: keys.Secret},
		screens:  store.Table[Screen]{Records: s, Format: keys.Screen, TTL: keptFor},
	}
}

// Open returns a subject's screen, making it if need be. showsInvite, unless it is
// nil, changes that choice. A subject always has the same id, even after its link has expired.
func (s *Service) Open(ctx context.Context, subject Subject, showsInvite *bool) (Screen, error) {
	id, err := s.idOf(ctx, subject)
	if err != nil {
		return Screen{}, err
	}
	screen, _, err := s.screens.Update(ctx, id, func(screen *Screen, _ bool) error {
		now := s.store.Now()
		if showsInvite == nil && now.Sub(screen.UsedAt) < renewAfter {
			return store.ErrUnchanged
		}
		screen.ID, screen.Subject, screen.UsedAt = id, subject, now
		if showsInvite != nil {
			screen.ShowsInvite = *showsInvite
		}
		return nil
	})
	if err == nil && showsInvite != nil {
		_ = s.store.Publish(ctx, keys.ScreenTopic+id, nil) // displays poll too
	}
	return screen, err
}

// OnChange calls changed, which must not block, when a screen's host has changed it.
func (s *Service) OnChange(id string, changed func()) (cancel func()) {
	return s.store.Subscribe(keys.ScreenTopic+id, func([]byte) { changed() })
}

// Get returns the screen with an id, which may be as a person typed it. That counts as a use.
func (s *Service) Get(ctx context.Context, typed string) (Screen, error) {
	id := misread.Replace(strings.ToLower(typed))
	if len(id) != idLength {
		return Screen{}, errNoScreen
	}
	screen, _, err := s.screens.Get(ctx, id)
	if err == nil && s.joinCode != "" {
		err = s.checkCurrent(ctx, screen)
	}
	switch {
	case errors.Is(err, store.ErrNotFound):
		return Screen{}, errNoScreen
	case err == nil && s.store.Now().Sub(screen.UsedAt) >= renewAfter:
		return s.Open(ctx, screen.Subject, nil)
	}
	return screen, err
}

// checkCurrent refuses a screen that was opened under another join code, or under none.
func (s *Service) checkCurrent(ctx context.Context, screen Screen) error {
	id, err := s.idOf(ctx, screen.Subject)
	if err == nil && id != screen.ID {
		return errNoScreen
	}
	return err
}

// idOf is keyed by a secret, since there are few enough room codes to hash them all.
func (s *Service) idOf(ctx context.Context, subject Subject) (string, error) {
	secret, _, err := s.secrets.Update(ctx, "screen", func(secret *string, exists bool) error {
		if exists {
			return store.ErrUnchanged
		}
		*secret = rand.Text()
		return nil
	})
	if err != nil {
		return "", err
	}
	mac := hmac.New(sha256.New, []byte(secret+s.joinCode))
	fmt.Fprintf(mac, "%s/%s", subject.RoomCode, subject.CupID)
	return idEncoding.EncodeToString(mac.Sum(nil))[:idLength], nil
}
