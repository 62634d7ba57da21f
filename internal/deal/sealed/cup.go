package sealed

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/match"
)

// Cups returns until when a round of an any-time cup is kept from a viewer. That is the
// zero time once the cup is over or the viewer has finished the round. viewerID is empty for a stranger.
type Cups func(ctx context.Context, round match.CupRound, viewerID string) (time.Time, error)

// Round is a round of an any-time cup.
type Round struct {
	Cup        match.CupRound
	Game       *engine.Game
	Difficulty solver.Difficulty
	ClosesAt   time.Time
}

// reservation says which round a deal belongs to. It is stored under the deal's code.
type reservation struct {
	Cup      match.CupRound `json:"cup"`
	ClosesAt time.Time      `json:"closesAt"`
}

// SealRound returns a round's seal. From then until the cup is over, CheckUnsealed refuses its deal.
func (d *Dealer) SealRound(ctx context.Context, r Round) (Seal, error) {
	seal := Seal{Series: "cup/" + r.Cup.ID, Round: strconv.Itoa(r.Cup.Round), Game: r.Game, Difficulty: r.Difficulty}
	deal, err := d.Deal(ctx, seal)
	if err != nil {
		return Seal{}, err
	}
	_, _, err = d.reserved.Update(ctx, deal.Code(), func(stored *reservation, _ bool) error {
		if stored.ClosesAt.Equal(r.ClosesAt) {
			return store.ErrUnchanged
		}
		*stored = reservation{Cup: r.Cup, ClosesAt: r.ClosesAt}
		return nil
	})
	return seal, err
}

func (d *Dealer) checkUnreserved(ctx context.Context, deal engine.Deal) error {
	reserved, _, err := d.reserved.Get(ctx, deal.Code())
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	until, err := d.cups(ctx, reserved.Cup, "")
	if err == nil && !until.IsZero() {
		err = refusal.New(refusal.BadRequest, "That is a round of a cup. It can be played by its code once the cup is over.")
	}
	return err
}
