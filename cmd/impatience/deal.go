package main

import (
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"strings"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/deal/layoutfile"
	"github.com/impatience-race/impatience/internal/deal/pool"
)

const dealUsage = `
Usage: impatience deal [--json] CODE
       impatience deal [--json] --game GAME [--difficulty LEVEL]

Prints the deal with that code, or picks a new one that is proved winnable.
impatience solve reads the output.`

func runDeal(ctx context.Context, args []string, std streams) error {
	flags := flag.NewFlagSet("deal", flag.ContinueOnError)
	gameID := flags.String("game", "", "pick a new deal of this `GAME`: "+gameIDs())
	level := flags.String("difficulty", "", "the new deal's `LEVEL`: easy, medium or hard (default medium)")
	asJSON := flags.Bool("json", false, "print JSON")
	operands, err := parseFlags(flags, dealUsage, args, std)
	if err != nil {
		return err
	}
	game, err := optionalGame(*gameID)
	if err != nil {
		return err
	}
	// A code typed with spaces reaches us as several operands.
	deal, err := chooseDeal(ctx, strings.Join(operands, " "), game, *level)
	if err != nil {
		return err
	}
	opening := deal.Position()
	found, err := assess(ctx, opening)
	if err != nil {
		return err
	}
	if *asJSON {
		return json.NewEncoder(std.out).Encode(struct {
			DealCode string `json:"dealCode"`
			Game     string `json:"game"`
			Rules    string `json:"rules"`
			assessment
			engine.Layout
		}{deal.Code(), deal.Game().ID(), deal.Game().Rules(), found, opening.Layout()})
	}
	_, err = fmt.Fprintf(std.out, "%s, deal %s. %s\n%s", deal.Game().Name(), deal.Code(), found.sentence(), layoutfile.Format(opening))
	return err
}

// chooseDeal returns the deal with the given code, or a new one if there is none.
func chooseDeal(ctx context.Context, code string, game *engine.Game, level string) (engine.Deal, error) {
	switch {
	case code != "" && level != "":
		return engine.Deal{}, usageErrorf("--difficulty is for picking a new deal; leave out either it or the code")
	case code != "":
		deal, err := engine.ParseDeal(code)
		if err != nil {
			return engine.Deal{}, usageError{err}
		}
		return deal, checkDealIsOf(game, deal)
	case game == nil:
		return engine.Deal{}, usageErrorf("give a deal code, or --game (%s) for a new deal", gameIDs())
	}
	difficulty, err := solver.ParseDifficulty(cmp.Or(level, string(solver.Medium)))
	if err != nil {
		return engine.Deal{}, usageError{err}
	}
	return pool.Pick(ctx, game, difficulty)
}
