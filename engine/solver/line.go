package solver

import (
	"slices"

	"github.com/impatience-race/impatience/engine"
)

// spellOut turns the outline of a win into all of its plays. It removes each card
// that leaves alone as soon as it is free, and draws until the next play is legal.
func spellOut(p engine.Position, outline []engine.Play) []engine.Play {
	var line, plays []engine.Play
	for p.Left() > 0 {
		plays = p.Plays(plays[:0])
		next := slices.IndexFunc(plays, func(play engine.Play) bool {
			return play.Action() == engine.Remove && len(play.Cards()) == 1
		})
		if next < 0 && len(outline) > 0 {
			next = slices.Index(plays, outline[0])
			if next >= 0 {
				outline = outline[1:]
			}
		}
		if next < 0 {
			next = len(plays) - 1 // where a draw is listed
		}
		p, line = after(p, plays[next]), append(line, plays[next])
	}
	return line
}
