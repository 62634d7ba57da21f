// Package greedy is play without a plan, which grades deals and is a bot's
// first thought.
package greedy

import (
	"slices"

	"github.com/impatience-race/impatience/engine"
)

// Narrow returns those of p's plays that a player would make without looking
// ahead: the removals, or failing those the shifts that uncover a card, or failing
// those the draw. Following it always comes to an end. The plays must be in the
// order of [engine.Position.Plays], and are overwritten.
func Narrow(p engine.Position, plays []engine.Play) []engine.Play {
	if len(plays) > 0 && plays[0].Action() == engine.Shift {
		piles := p.Layout().Piles
		plays = slices.DeleteFunc(plays, func(play engine.Play) bool {
			return slices.ContainsFunc(piles, func(pile []engine.Card) bool { return slices.Equal(pile, play.Cards()) && len(pile) == 1 })
		})
	}
	for i, play := range plays {
		if play.Action() != plays[0].Action() {
			return plays[:i]
		}
	}
	return plays
}
