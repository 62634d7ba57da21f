// Package joincode recognises the two ways into a private site: the code that people
// type, and the invite that shared links carry in its place.
package joincode

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
)

const (
	// inviteMark begins an invite. Browsers keep a URL's fragment out of requests and
	// Referer headers, so an invite reaches no proxy's log and no link preview.
	inviteMark = "#join="
	// keyLength gives 80 bits, which needs no limit on guesses.
	keyLength = 16
	secretID  = "invite"
)

// Normalize returns the letters and digits of a code in one case. The rest is what
// phones change unasked: spaces, quotes, dashes and a closing full stop.
func Normalize(typed string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) {
			return r
		}
		return -1
	}, cases.Fold().String(norm.NFKC.String(typed)))
}

// IsInvite reports whether text is an invite, or a link that has one, whether or not it still admits.
func IsInvite(text string) bool { return strings.Contains(text, inviteMark) }

// WasUsed reports whether the site in s has had players while it had a join code.
func WasUsed(ctx context.Context, s store.Store) bool {
	_, _, err := New(s, "").secrets.Get(ctx, secretID)
	return err == nil
}

// Code is a site's join code.
type Code struct {
	normal  string
	secrets store.Table[string]
}

// New returns the code that text spells. Its invite is the same on every node that shares s.
func New(s store.Store, text string) *Code {
	return &Code{normal: Normalize(text), secrets: store.Table[string]{Records: s, Format: keys.Secret}}
}

// Matches reports whether someone has typed the code.
func (c *Code) Matches(typed string) bool {
	got, want := sha256.Sum256([]byte(Normalize(typed))), sha256.Sum256([]byte(c.normal))
	return hmac.Equal(got[:], want[:])
}

// Invite returns the fragment, with its "#", that makes a link admit its opener. It changes
// with the code, and is keyed by a secret so that the code cannot be worked out from it.
func (c *Code) Invite(ctx context.Context) (string, error) {
	secret, _, err := c.secrets.Update(ctx, secretID, func(secret *string, exists bool) error {
		if exists {
			return store.ErrUnchanged
		}
		*secret = rand.Text()
		return nil
	})
	if err != nil {
		return "", fmt.Errorf("reading the secret behind invites: %w", err)
	}
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(c.normal))
	return inviteMark + base32.StdEncoding.EncodeToString(mac.Sum(nil))[:keyLength], nil
}

// Admits reports whether text has the current invite. It may be a whole message with the link in it.
func (c *Code) Admits(ctx context.Context, text string) (bool, error) {
	want, err := c.Invite(ctx)
	if err != nil {
		return false, err
	}
	_, key, _ := strings.Cut(text, inviteMark)
	got := inviteMark + strings.ToUpper(key[:min(len(key), keyLength)])
	return hmac.Equal([]byte(got), []byte(want)), nil
}
