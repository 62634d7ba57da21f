package moderators

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"strings"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/store"
)

// LinkLife is how long a link works, if nobody uses it.
const LinkLife = 30 * time.Minute

const codeMark = "#code="

var errBadLink = refusal.New(refusal.Forbidden,
	"That link has been used, has expired or is incomplete. The operator can get another with: impatience admin link")

var errNotFirst = refusal.New(refusal.Forbidden, "That link was for the site's first moderator, and it now has one. Ask them to name you.")

// Link makes the first player who opens it a moderator.
type Link struct {
	Code      string
	ExpiresAt time.Time
}

// URL returns the link on a site. The code is in the fragment, which reaches no proxy's log and no link preview.
func (l Link) URL(site string) string {
	return strings.TrimRight(site, "/") + "/admin" + codeMark + l.Code
}

// IsLink reports whether text is a link's URL or its fragment, whether or not the link works.
func IsLink(text string) bool { return strings.Contains(text, codeMark) }

// link is a Link in the store, under the hash of its code.
type link struct {
	ExpiresAt time.Time `json:"expiresAt"`
	FirstRun  bool      `json:"firstRun,omitzero"` // it works only while the site has no moderator
	UsedBy    string    `json:"usedBy,omitzero"`   // set while they are being added
}

// NewLink returns a link for the operator.
func (r *Roster) NewLink(ctx context.Context) (Link, error) { return r.newLink(ctx, false) }

// FirstRunLink returns a link that works until the site has a moderator, or the zero Link if it has one.
func (r *Roster) FirstRunLink(ctx context.Context) (Link, error) {
	if ids, err := r.All(ctx); err != nil || len(ids) > 0 {
		return Link{}, err
	}
	return r.newLink(ctx, true)
}

func (r *Roster) newLink(ctx context.Context, firstRun bool) (Link, error) {
	made := Link{Code: rand.Text(), ExpiresAt: r.store.Now().Add(LinkLife)}
	if _, err := r.links.Put(ctx, hash(made.Code), link{ExpiresAt: made.ExpiresAt, FirstRun: firstRun}, 0); err != nil {
		return Link{}, err
	}
	return made, nil
}

// CheckLink returns why a link would not make a new player a moderator, if it would not. It spends nothing.
func (r *Roster) CheckLink(ctx context.Context, code string) error {
	l, _, err := r.links.Get(ctx, linkID(code))
	switch {
	case errors.Is(err, store.ErrNotFound):
		return errBadLink
	case err != nil:
		return err
	case !r.store.Now().Before(l.ExpiresAt) || l.UsedBy != "":
		return errBadLink
	}
	ids, err := r.All(ctx)
	if l.FirstRun && len(ids) > 0 {
		return errNotFirst
	}
	return err
}

// Claim spends a link to make a player a moderator. If it fails half way, only they can try again.
func (r *Roster) Claim(ctx context.Context, code, playerID string) error {
	id := linkID(code)
	l, _, err := r.links.Update(ctx, id, func(l *link, exists bool) error {
		if !exists || !r.store.Now().Before(l.ExpiresAt) || l.UsedBy != "" && l.UsedBy != playerID {
			return errBadLink
		}
		l.UsedBy = playerID
		return nil
	})
	if err != nil {
		return err
	}
	if err := r.add(ctx, playerID, l.FirstRun); err != nil {
		return err
	}
	_, err = r.links.Remove(ctx, id)
	return err
}

// linkID returns where a link is kept, given its code or the whole of it.
func linkID(code string) string {
	code = code[strings.LastIndexByte(code, '=')+1:]
	return hash(strings.ToUpper(strings.TrimSpace(code)))
}

// hash needs no salt, since a code is random and long.
func hash(code string) string {
	sum := sha256.Sum256([]byte(code))
	return hex.EncodeToString(sum[:])
}
