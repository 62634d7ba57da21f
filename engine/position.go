package engine

import (
	"fmt"
	"slices"
)

// maxPiles is the most piles that any game has.
const maxPiles = 12

// Position is the cards on the table at one moment of a game. Two positions are
// equal when they have the same game and layout, however each was reached.
//
// Positions come from [Deal.Position], [Game.NewPosition] and [Position.Apply].
// The zero value belongs to no game and cannot be played.
type Position struct {
	game *Game
	// cards holds the piles end to end, so a pile can have any size. Whatever
	// follows the last pile is zero, which is what makes == meaningful.
	cards [deckSize]Card
	// Pile i is cards[bounds[i]:bounds[i+1]]. Piles past the game's last are empty.
	bounds [maxPiles + 1]uint8
	piles  uint8
}

// Layout is a position's cards, for showing, sending and storing. Write its
// literals with field names: games with a stock or a reserve add fields.
type Layout struct {
	// Piles lists each pile from its buried card to its exposed one.
	Piles [][]Card `json:"piles"`
}

// NewPosition returns the position with the given layout, which may be an
// opening or a game under way. The layout must have the game's number of piles,
// none larger than it is dealt, and no card twice.
func (g *Game) NewPosition(l Layout) (Position, error) {
	if err := g.rules.fits(l); err != nil {
		return Position{}, err
	}
	var seen cardSet
	for i, pile := range l.Piles {
		for _, card := range pile {
			switch {
			case card == Card{}:
				return Position{}, fmt.Errorf("pile %d has a blank in place of a card", i+1)
			case seen.has(card):
				return Position{}, fmt.Errorf("pile %d repeats the %s", i+1, card.name())
			}
			seen |= setOf(card)
		}
	}
	return g.pack(l), nil
}

// pack returns the position for a layout that is known to be valid.
func (g *Game) pack(l Layout) Position {
	p := Position{game: g, piles: uint8(len(l.Piles))}
	for i := range maxPiles {
		p.bounds[i+1] = p.bounds[i]
		if i < len(l.Piles) {
			p.bounds[i+1] += uint8(copy(p.cards[p.bounds[i]:], l.Piles[i]))
		}
	}
	return p
}

// Game returns the game being played.
func (p Position) Game() *Game { return p.game }

// Left counts the cards not yet removed. The game is won at 0.
func (p Position) Left() int { return int(p.bounds[maxPiles]) }

// Apply returns the position after a play, without allocating. If the rules
// forbid the play it returns p, and an error whose text is written for the
// player.
func (p Position) Apply(play Play) (Position, error) { return p.game.rules.apply(p, play) }

// Plays appends the legal plays to buf and returns it. They are ordered by the
// first pile that each takes a card from, then by the second.
func (p Position) Plays(buf []Play) []Play { return p.game.rules.plays(p, buf) }

// DeadEnd reports whether cards are left and none of them can be removed.
func (p Position) DeadEnd() bool { return p.Left() > 0 && p.game.rules.stuck(p) }

// Layout returns a copy of the cards. An emptied pile is empty but not nil, so
// that its JSON is [].
func (p Position) Layout() Layout {
	cards := p.cards
	piles := make([][]Card, p.piles)
	for i := range piles {
		piles[i] = slices.Clip(cards[p.bounds[i]:p.bounds[i+1]])
	}
	return Layout{Piles: piles}
}
