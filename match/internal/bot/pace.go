package bot

import (
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/match"
)

const (
	// endgame is the number of cards from which a board gets quicker to read.
	endgame = 20
	// hesitations is the chance in 100 of stalling over a play that takes a search.
	hesitations = 18
)

// pause returns how long the bot takes over a move, in whole milliseconds.
func (t turn) pause(move match.Move) time.Duration {
	// Form lasts for the whole race, so two bots of one level draw apart.
	form := newDice(t.seed, "form", 0).vary(t.beat, 85, 115)
	return (match.MinPlayTime + t.thinking(newDice(t.seed, "pace", t.run.Seq()), form, move)).Truncate(time.Millisecond)
}

func (t turn) thinking(d dice, beat time.Duration, move match.Move) time.Duration {
	last := t.run.Last().Action
	switch {
	case t.run.Seq() == 0: // taking in the deal
		return d.vary(t.firstLook, 60, 140)
	case move.Action == match.Undo && last == match.Undo: // tapping back
		return d.vary(beat, 0, 15)
	case move.Action != match.Play: // realising that it is stuck
		return d.vary(beat, 80, 220)
	case last == match.Undo, last == match.Restart: // looking for another way
		return d.vary(beat, 80, 200)
	case last == match.Rescue: // the freeze was time to think
		return d.vary(beat, 10, 50)
	default:
		return t.finding(d, beat, move.Play)
	}
}

// finding returns the time it takes to spot a play that follows another.
func (t turn) finding(d dice, beat time.Duration, play engine.Play) time.Duration {
	beat = percentOf(beat, 15+85*min(t.run.Position().Left(), endgame)/endgame)
	switch {
	case play.Action() == engine.Draw: // a glance shows that there is nothing else
		return d.vary(beat, 5, 35)
	case t.played[play], t.inBurst():
		return d.vary(beat, 10, 60)
	case d.chance(hesitations):
		return d.vary(beat, 180, 320)
	default:
		return d.vary(beat, 70, 170)
	}
}

// inBurst reports whether the bot is in one of the spells of three moves that it
// saw all at once.
func (t turn) inBurst() bool { return newDice(t.seed, "burst", t.run.Seq()/3).chance(30) }
