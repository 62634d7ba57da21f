package player

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/store"
)

const recoveryLength = 20 // base-32 characters: 100 bits

// hash needs no salt or stretching, and its results no constant-time comparison,
// since every secret is random and long.
func hash(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// Authenticate returns the account that a token belongs to.
func (s *Service) Authenticate(ctx context.Context, token string) (Account, error) {
	id, _, _ := strings.Cut(token, ".")
	rec, _, err := s.load(ctx, id)
	if err != nil && !errors.Is(err, errNoPlayer) {
		return Account{}, err
	}
	hashed := hash(token)
	if !slices.Contains(rec.Tokens, hashed) {
		return Account{}, refusal.New(refusal.Unauthorized, "This server does not know that token.")
	}
	account := rec.account()
	account.DeviceID = deviceID(hashed)
	return account, nil
}

// NewRecoveryCode returns a code that signs the player in elsewhere, and retires
// their last one.
func (s *Service) NewRecoveryCode(ctx context.Context, id string) (string, error) {
	code := rand.Text()[:recoveryLength]
	if _, err := s.recoveries.Put(ctx, hash(code), id, 0); err != nil {
		return "", err
	}
	var old string
	_, err := s.update(ctx, id, func(rec *record) error {
		old, rec.Recovery = rec.Recovery, hash(code)
		return nil
	})
	if err != nil {
		return "", err
	}
	_ = s.dropRecovery(ctx, old) // Recover refuses the old code whether or not it is still indexed

	var groups []string
	for group := range slices.Chunk([]byte(code), 4) {
		groups = append(groups, string(group))
	}
	return strings.Join(groups, "-"), nil
}

// Recover returns a new token for the player whose recovery code was typed.
func (s *Service) Recover(ctx context.Context, typed, deviceName string) (Player, string, error) {
	code := strings.Map(func(r rune) rune {
		// The code's alphabet has no 0, 1 or 8, so each can only be its look-alike.
		if i := strings.IndexRune("018", r); i >= 0 {
			return rune("OIB"[i])
		}
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		return unicode.ToUpper(r)
	}, typed)
	if len(code) != recoveryLength {
		return Player{}, "", refusal.New(refusal.BadRequest, "A recovery code has %d letters and digits.", recoveryLength)
	}

	unknown := refusal.New(refusal.Unauthorized, "That recovery code is not known here. Making a new code retires the old one.")
	id, _, err := s.recoveries.Get(ctx, hash(code))
	if errors.Is(err, store.ErrNotFound) {
		err = unknown
	}
	if err != nil {
		return Player{}, "", err
	}
	var token string
	rec, err := s.update(ctx, id, func(rec *record) error {
		if rec.Recovery != hash(code) {
			return unknown
		}
		token = rec.newToken(deviceName, s.store.Now())
		return nil
	})
	if err == nil {
		s.Announce(ctx, id) // the oldest device may have been signed out
	}
	return rec.player(), token, err
}

func (s *Service) dropRecovery(ctx context.Context, hashed string) error {
	_, version, err := s.recoveries.Get(ctx, hashed)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil
	case err != nil:
		return err
	}
	return s.recoveries.Delete(ctx, hashed, version)
}
