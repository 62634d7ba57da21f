// Package player keeps guest identities: an id, a name and the tokens that prove it.
package player

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/impatience-race/impatience/internal/refusal"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/usertext"
)

// Player is a guest as others see them.
type Player struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

type record struct {
	Name      string    `json:"name"`
	Tokens    [][]byte  `json:"tokens"` // hashed
	CreatedAt time.Time `json:"createdAt"`
}

// Service reads and changes players.
type Service struct {
	store   store.Store
	players store.Table[record]
}

// NewService returns the players kept in s.
func NewService(s store.Store) *Service {
	return &Service{store: s, players: store.Table[record]{Records: s, Prefix: "player/"}}
}

// Create makes a player and returns their token, which cannot be had again.
func (s *Service) Create(ctx context.Context, name string) (Player, string, error) {
	name, err := usertext.Name(name)
	if err != nil {
		return Player{}, "", err
	}
	id := uuid.NewString()
	token := id + "." + rand.Text()
	_, err = s.players.Put(ctx, id, record{Name: name, Tokens: [][]byte{hash(token)}, CreatedAt: s.store.Now()}, 0)
	return Player{ID: id, Name: name}, token, err
}

// Authenticate returns the player that a token belongs to.
func (s *Service) Authenticate(ctx context.Context, token string) (Player, error) {
	id, _, _ := strings.Cut(token, ".")
	rec, err := s.load(ctx, id)
	if err != nil && refusal.CodeOf(err) != refusal.NotFound {
		return Player{}, err
	}
	sum := hash(token)
	if !slices.ContainsFunc(rec.Tokens, func(t []byte) bool { return subtle.ConstantTimeCompare(t, sum) == 1 }) {
		return Player{}, refusal.New(refusal.Unauthorized, "This server does not know that token.")
	}
	return Player{ID: id, Name: rec.Name}, nil
}

// Get returns the player with that id.
func (s *Service) Get(ctx context.Context, id string) (Player, error) {
	rec, err := s.load(ctx, id)
	return Player{ID: id, Name: rec.Name}, err
}

// Rename changes a player's name.
func (s *Service) Rename(ctx context.Context, id, name string) (Player, error) {
	name, err := usertext.Name(name)
	if err != nil {
		return Player{}, err
	}
	_, _, err = s.players.Update(ctx, id, func(rec *record, exists bool) error {
		if !exists {
			return errNoPlayer
		}
		rec.Name = name
		return nil
	})
	return Player{ID: id, Name: name}, err
}

var errNoPlayer = refusal.New(refusal.NotFound, "There is no such player.")

func (s *Service) load(ctx context.Context, id string) (record, error) {
	if uuid.Validate(id) != nil {
		return record{}, errNoPlayer
	}
	rec, _, err := s.players.Get(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		return record{}, errNoPlayer
	}
	return rec, err
}

// hash needs no salt or stretching: a token holds 128 random bits.
func hash(token string) []byte {
	sum := sha256.Sum256([]byte(token))
	return sum[:]
}
