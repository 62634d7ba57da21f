package cup

import (
	"cmp"
	"context"
	"slices"

	"github.com/impatience-race/impatience/internal/cup/rules"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/social/friends"
)

const (
	duelTitle = "Duel"
	duelGame  = "exit"
)

// Duel challenges a friend to one sealed deal. If the challenger has yet to begin an
// earlier duel with them on the same terms, it returns that one.
func (s *Service) Duel(ctx context.Context, challenger player.Account, choices wire.DuelChoices) (wire.Cup, error) {
	if choices.PlayerID == "" {
		return wire.Cup{}, invalid(`"playerId" must name the friend to challenge.`)
	}
	now := s.store.Now()
	settings, err := newSettings(wire.CupChoices{
		Choices: wire.Choices{Title: new(duelTitle), Seats: new(2), TimeLimitS: choices.TimeLimitS},
		Pace:    new(string(rules.Anytime)),
		Rounds:  []wire.RoundChoice{{Game: cmp.Or(choices.Game, duelGame), Difficulty: choices.Difficulty}},
	}, challenger.TimeZone, now)
	if err != nil {
		return wire.Cup{}, err
	}
	circle, err := s.config.Social.Friends.Circle(ctx, challenger.ID)
	if err != nil {
		return wire.Cup{}, err
	}
	if circle.Find(choices.PlayerID).State != friends.Friends {
		return wire.Cup{}, refusal.New(refusal.Forbidden, "Only friends can be challenged. Make a one-round cup for anyone else, and send them its link.")
	}
	duel := rules.NewDuel(newID(), challenger.ID, choices.PlayerID, settings, now)
	earlier, err := s.unplayedDuel(ctx, &duel)
	if err != nil || earlier != nil {
		return s.show(ctx, stored{Cup: earlier}, err)
	}
	if err := s.checkCanOrganise(ctx, challenger.ID); err != nil {
		return wire.Cup{}, err
	}
	c, err := s.insert(ctx, duel, challenger.Player)
	return s.show(ctx, c, err)
}

// unplayedDuel returns a duel like the one given that its challenger has not begun, or nil.
func (s *Service) unplayedDuel(ctx context.Context, like *rules.Cup) (*rules.Cup, error) {
	ids, err := s.organising(ctx, like.OrganiserID)
	if err != nil {
		return nil, err
	}
	cups, err := s.loadMany(ctx, ids)
	for _, c := range cups {
		same := c.Duel && c.Involves(like.Rival(like.OrganiserID)) &&
			slices.Equal(c.Settings.Rounds, like.Settings.Rounds) && c.Settings.TimeLimit == like.Settings.TimeLimit
		if same && !c.Over() && !c.HasRaced(like.OrganiserID) {
			return &c, nil
		}
	}
	return nil, err
}
