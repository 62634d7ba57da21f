package wire

import (
	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/match"
)

// Progress is the message for how some of a race's racers stand. Once the race
// is over, those who were still racing have timed out.
func Progress(spec *match.Spec, race *match.Race, racers []match.Racer, over bool) []byte {
	type progress struct {
		PlayerID    string      `json:"playerId"`
		Left        int         `json:"left"`
		BestLeft    int         `json:"bestLeft"`
		State       match.State `json:"state"`
		TimeMs      *int64      `json:"timeMs"`
		FrozenUntil *int64      `json:"frozenUntil"`
	}
	return Encode(struct {
		Type   string     `json:"type"`
		RaceID string     `json:"raceId"`
		EndsAt *int64     `json:"endsAt"`
		Racers []progress `json:"racers"`
	}{"progress", spec.ID, deadline(spec.Mode, race.EndsAt()), each(racers, func(racer match.Racer) progress {
		run := race.Run(racer.ID)
		p := progress{
			PlayerID:    racer.ID,
			Left:        run.Position().Left(),
			BestLeft:    run.BestLeft(),
			State:       run.State(),
			TimeMs:      clearTime(run.State(), run.Last().At.Sub(spec.StartsAt)),
			FrozenUntil: instant(run.FrozenUntil()),
		}
		if p.State == match.Racing && over {
			p.State = match.TimedOut
		}
		return p
	})})
}

// Boards is the message for some of a race's boards, for those who may see them.
func Boards(raceID string, race *match.Race, racers []match.Racer) []byte {
	type board struct {
		PlayerID string `json:"playerId"`
		engine.Layout
	}
	return Encode(struct {
		Type   string  `json:"type"`
		RaceID string  `json:"raceId"`
		Boards []board `json:"boards"`
	}{"boards", raceID, each(racers, func(racer match.Racer) board {
		return board{racer.ID, race.Run(racer.ID).Position().Layout()}
	})})
}
