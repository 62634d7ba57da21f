package bot

import (
	"strings"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

// Level is a bot's strength.
type Level string

// The levels. docs/contributors/bots.md has their measured times.
const (
	Easy   Level = "easy"
	Medium Level = "medium"
	Hard   Level = "hard"
	Expert Level = "expert"
)

// ParseLevel reads a level's name, in any case. Its error is a refusal.
func ParseLevel(s string) (Level, error) {
	level := Level(strings.ToLower(strings.TrimSpace(s)))
	if _, ok := profiles[level]; !ok {
		return "", unknownLevel(s)
	}
	return level, nil
}

func unknownLevel(s string) error {
	return refusal.New(refusal.BadRequest,
		"There is no bot level %.32q; choose %s, %s, %s or %s.", s, Easy, Medium, Hard, Expert)
}

// profile is how a level plays. Chances are out of 100.
type profile struct {
	firstLook time.Duration // spent on the deal before the first play
	beat      time.Duration // the unit of all other thinking

	careless   int // the chance of making a play without thinking it through
	stopsShort int // the chance of ending a run of undos where the deal may still be lost
	patience   int // the setbacks after which it makes no more errors

	rescues       int           // the chance of taking a rescue at a dead end
	longestFreeze time.Duration // the most it will pay for one
	restarts      int           // failing that, the chance of restarting rather than undoing
}

var profiles = map[Level]profile{
	Easy: {
		firstLook: 7 * time.Second, beat: 6300 * time.Millisecond,
		careless: 90, stopsShort: 30, patience: 7,
		rescues: 70, longestFreeze: 20 * time.Second, restarts: 15,
	},
	Medium: {
		firstLook: 6 * time.Second, beat: 3800 * time.Millisecond,
		careless: 60, stopsShort: 25, patience: 6,
		rescues: 40, longestFreeze: 20 * time.Second, restarts: 15,
	},
	Hard: {
		firstLook: 5 * time.Second, beat: 2300 * time.Millisecond,
		careless: 35, stopsShort: 15, patience: 5,
		rescues: 20, longestFreeze: 10 * time.Second, restarts: 10,
	},
	Expert: {
		firstLook: 4 * time.Second, beat: 1400 * time.Millisecond,
		careless: 15, stopsShort: 5, patience: 4,
		restarts: 5,
	},
}
