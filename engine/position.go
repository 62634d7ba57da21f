package engine

// Position is the cards on the table at one moment of a game. Two positions are
// equal when they have the same game and layout, however each was reached.
//
// Positions come from [Deal.Position], [Game.NewPosition] and [Position.Apply].
// The zero value belongs to no game, and only its Game and Left may be called.
type Position struct {
	game *Game
	// cards holds the zones end to end, so a zone can have any size. Whatever
	// follows the last zone is zero, which is what makes == meaningful.
	cards   [deckSize]Card
	bounds  bounds
	piles   uint8
	redeals uint8
}

// Game returns the game being played.
func (p Position) Game() *Game { return p.game }

// Left counts the cards not yet removed. The game is won at 0.
func (p Position) Left() int { return int(p.bounds[maxZones]) }

// Apply returns the position after a play, without allocating. If the rules
// forbid the play it returns p, and an error whose text is written for the
// player.
func (p Position) Apply(play Play) (next Position, err error) {
	next = p // each rule checks everything before it changes anything
	switch play.kind {
	case removal:
		err = next.remove(play.cards)
	case drawing:
		err = next.draw()
	case shifting:
		err = next.shift(play.cards.lowest(), int(play.to))
	default:
		err = illegal("That is not a play.")
	}
	return next, err
}

// Plays appends the legal plays to buf and returns it: the removals, the shifts
// and then the draw. Removals are ordered by the place of their first card and
// then of their second, where places run through the piles, the stock, the waste
// and the reserve; those of three cards come last.
func (p Position) Plays(buf []Play) []Play { return p.rearrangements(p.removals(buf)) }

// rearrangements appends the legal plays that remove nothing.
func (p *Position) rearrangements(buf []Play) []Play {
	buf = p.shifts(buf)
	if p.canDraw() {
		buf = append(buf, Play{kind: drawing})
	}
	return buf
}

// DeadEnd reports whether cards are left and none of them can be removed, now or
// after any number of draws and shifts.
func (p Position) DeadEnd() bool {
	if p.Left() == 0 || p.canRemove() {
		return false
	}
	var seen map[Position]bool
	for todo := []Position{p}; len(todo) > 0; todo = todo[1:] {
		for _, play := range todo[0].rearrangements(nil) {
			next, _ := todo[0].Apply(play)
			if next.canRemove() {
				return false
			}
			if seen == nil {
				seen = map[Position]bool{p: true}
			}
			if !seen[next] {
				seen[next], todo = true, append(todo, next)
			}
		}
	}
	return true
}
