// Package player keeps guest identities: an id, a name and the secrets that prove it.
package player

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"

	"github.com/impatience-race/impatience/internal/player/usertext"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/telemetry"
)

var errNoPlayer = refusal.New(refusal.NotFound, "There is no such player.")

// Player is a guest as others see them.
type Player struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// Account is a player and what only they and the operator see.
type Account struct {
	Player
	TimeZone  string
	Banned    bool
	CreatedAt time.Time

	NameHidden   bool      // by a ban, unless release d8655db made it
	OffBoards    bool      // they play, but no board shows them
	NameForcedAt time.Time // when a moderator chose their name; zero while it is theirs to choose
	FormerName   string    // the one that a moderator replaced, until they choose another

	HasRecoveryCode bool
	Devices         []Device // the latest first
	// DeviceID is the device whose token was shown, if the account came from Authenticate.
	DeviceID string
}

// Zone returns the player's time zone, or UTC if this system does not know it.
func (a Account) Zone() *time.Location {
	if zone, err := time.LoadLocation(a.TimeZone); err == nil {
		return zone
	}
	return time.UTC
}

// CheckNotBanned reports why the player may not play.
func (a Account) CheckNotBanned() error {
	if a.Banned {
		return refusal.New(refusal.Forbidden, "This player has been banned from this server.")
	}
	return nil
}

// record is a player in the store. It spells out its own fields, since the JSON
// of a Player belongs to the protocol.
type record struct {
	ID        string    `json:"id"`
	Name      string    `json:"name"`
	TimeZone  string    `json:"timeZone"`
	Banned    bool      `json:"banned,omitzero"`
	CreatedAt time.Time `json:"createdAt"`
	Tokens    []string  `json:"tokens"`            // hashed, oldest first
	Recovery  string    `json:"recovery,omitzero"` // hashed
	Devices   []Device  `json:"devices,omitzero"`

	NameHidden   bool      `json:"nameHidden,omitzero"`
	OffBoards    bool      `json:"offBoards,omitzero"`
	NameForcedAt time.Time `json:"nameForcedAt,omitzero"`
	FormerName   string    `json:"formerName,omitzero"`
}

func (rec *record) player() Player { return Player{ID: rec.ID, Name: rec.Name} }

func (rec *record) account() Account {
	return Account{
		Player:          rec.player(),
		TimeZone:        rec.TimeZone,
		Banned:          rec.Banned,
		CreatedAt:       rec.CreatedAt,
		NameHidden:      rec.NameHidden,
		OffBoards:       rec.OffBoards,
		NameForcedAt:    rec.NameForcedAt,
		FormerName:      rec.FormerName,
		HasRecoveryCode: rec.Recovery != "",
		Devices:         rec.devices(),
	}
}

// Service reads and changes players.
type Service struct {
	store      store.Store
	telemetry  *telemetry.Telemetry
	players    store.Table[record]
	named      store.Table[record] // the same records, cached for lists of names, which only read them
	recoveries store.Table[string] // a player's id, by the hash of their recovery code
	takedowns  store.Table[[]takedown]
	watch      takedownWatch

	backfills        store.Table[time.Time]
	backfillRequests chan chan error
}

// NewService returns the players kept in s.
func NewService(s store.Store, t *telemetry.Telemetry) *Service {
	return &Service{
		store:      s,
		telemetry:  t,
		players:    store.Table[record]{Records: s, Format: keys.Player},
		named:      store.Table[record]{Records: s, Format: keys.Player, Cache: store.NewCache(func(rec *record) *record { return rec })},
		recoveries: store.Table[string]{Records: s, Format: keys.Recovery},
		takedowns:  store.Table[[]takedown]{Records: s, Format: keys.Takedowns, TTL: takedownAge},

		backfills:        store.Table[time.Time]{Records: s, Format: keys.Indexed},
		backfillRequests: make(chan chan error),
	}
}

// Edits are changes to an account as a client sends them. Those left out stay.
type Edits struct {
	Name     *string `json:"name"`
	TimeZone *string `json:"timeZone"`
	// DeviceName describes a new player's first device. The server fills it in.
	DeviceName string `json:"-"`
}

func (e Edits) apply(rec *record) error {
	if e.Name != nil {
		if err := rec.chooseName(*e.Name); err != nil {
			return err
		}
	}
	if e.TimeZone != nil {
		zone, err := LoadZone(*e.TimeZone)
		if err != nil {
			return err
		}
		rec.TimeZone = zone.String()
	}
	return nil
}

// Create makes a player and returns their token, which cannot be had again.
func (s *Service) Create(ctx context.Context, edits Edits) (Player, string, error) {
	rec := record{ID: uuid.NewString(), Name: usertext.SuggestName(), TimeZone: "UTC", CreatedAt: s.store.Now()}
	if err := edits.apply(&rec); err != nil {
		return Player{}, "", err
	}
	token := rec.newToken(edits.DeviceName, rec.CreatedAt)
	if _, err := s.players.Put(ctx, rec.ID, rec, 0); err != nil {
		return Player{}, "", err
	}
	return rec.player(), token, s.enlist(ctx, Everyone, rec.account())
}

// Get returns the account with that id.
func (s *Service) Get(ctx context.Context, id string) (Account, error) {
	rec, _, err := s.load(ctx, id)
	return rec.account(), err
}

// GetMany returns the accounts that exist among ids.
func (s *Service) GetMany(ctx context.Context, ids []string) (map[string]Account, error) {
	recs, err := s.players.GetMany(ctx, ids)
	accounts := make(map[string]Account, len(recs))
	for id, rec := range recs {
		accounts[id] = rec.account()
	}
	return accounts, err
}

// Names returns a function that gives the present name of each of ids, as the public sees it.
func (s *Service) Names(ctx context.Context, ids []string) (func(id string) string, error) {
	unreadable := map[string]bool{}
	recs, err := s.named.GetReadable(ctx, ids, func(id string, err error) {
		unreadable[id] = true
		s.telemetry.Skipped(err)
	})
	return func(id string) string {
		if rec, ok := recs[id]; ok {
			return publicName(rec.Name, rec.NameHidden)
		}
		if unreadable[id] {
			return usertext.UnknownName
		}
		return usertext.DeletedName
	}, err
}

// Edit changes a player's name or time zone.
func (s *Service) Edit(ctx context.Context, id string, edits Edits) (Player, error) {
	rec, err := s.update(ctx, id, edits.apply)
	if err == nil && edits.Name != nil {
		s.announceRename(ctx, id)
	}
	return rec.player(), err
}

// Ban stops a player from playing, or lets them again.
func (s *Service) Ban(ctx context.Context, id string, banned bool) error {
	_, err := s.update(ctx, id, func(rec *record) error {
		rec.Banned, rec.NameHidden = banned, banned
		return nil
	})
	if err != nil {
		return err
	}
	s.announceTakedown(ctx, id)
	if !banned {
		return nil
	}
	return s.store.Publish(ctx, keys.RemovedPlayerTopic, []byte(id))
}

// Delete erases a player.
func (s *Service) Delete(ctx context.Context, id string) error {
	rec, version, err := s.load(ctx, id)
	if err != nil {
		return err
	}
	if err := s.dropRecovery(ctx, rec.Recovery); err != nil {
		return err
	}
	switch err := s.players.Delete(ctx, id, version); {
	case errors.Is(err, store.ErrConflict):
		return s.Delete(ctx, id)
	case err != nil:
		return err
	}
	s.announceTakedown(ctx, id)
	return s.store.Publish(ctx, keys.RemovedPlayerTopic, []byte(id))
}

// OnRemoved calls fn, which must not block, with each player who is banned or deleted
// on any node, until cancel is called. It passes "" when it may have missed some.
func (s *Service) OnRemoved(fn func(id string)) (cancel func()) {
	return s.store.Subscribe(keys.RemovedPlayerTopic, func(id []byte) { fn(string(id)) })
}

func (s *Service) load(ctx context.Context, id string) (record, store.Version, error) {
	if uuid.Validate(id) != nil {
		return record{}, 0, errNoPlayer
	}
	rec, version, err := s.players.Get(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		err = errNoPlayer
	}
	return rec, version, err
}

func (s *Service) update(ctx context.Context, id string, change func(*record) error) (record, error) {
	if uuid.Validate(id) != nil {
		return record{}, errNoPlayer
	}
	rec, _, err := s.players.Update(ctx, id, func(rec *record, exists bool) error {
		if !exists {
			return errNoPlayer
		}
		return change(rec)
	})
	return rec, err
}
