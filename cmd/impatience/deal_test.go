package main

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
)

type offlineCommand func(context.Context, []string, streams) error

// output runs the command and returns what it printed.
func (run offlineCommand) output(t *testing.T, stdin string, args ...string) string {
	t.Helper()
	var out strings.Builder
	if err := run(t.Context(), args, streams{in: strings.NewReader(stdin), out: &out, err: &out}); err != nil {
		t.Fatalf("%q: %v", args, err)
	}
	return out.String()
}

// refuses checks that the command prints nothing and fails as bad input does.
func (run offlineCommand) refuses(t *testing.T, want, stdin string, args ...string) {
	t.Helper()
	var out strings.Builder
	err := run(t.Context(), args, streams{in: strings.NewReader(stdin), out: &out, err: &out})
	if !errors.As(err, new(usageError)) || !strings.Contains(err.Error(), want) || out.Len() > 0 {
		t.Errorf("%q printed %q and returned %v; want a usage error with %q", args, out.String(), err, want)
	}
}

const (
	winnableCode = "exit-000000000001"
	lostCode     = "exit-000000000003"
)

func TestDealPrintsACode(t *testing.T) {
	const want = `Exit, deal exit-000000000001. Winnable, easy.
Each line is a pile, from its buried card to its exposed one.

 1: 5S 3C 5C 9D 6C
 2: JS 6S 5H QS 3H
 3: 5D 7D AH 4H TC
 4: 8H 9C 8D AD 4D
 5: QC 4C TH 9S KC
 6: KD 6H QH 3S JH
 7: 2D 2H TS 2C 7H
 8: KS 8S KH TD 7C
 9: 6D 4S JD AC AS
10: 7S 2S 3D 8C JC
11: 9H QD
`
	for _, args := range [][]string{{winnableCode}, {"EXIT", "oooo", "oooo", "oool"}, {winnableCode, "--game", "Exit"}} {
		if got := offlineCommand(runDeal).output(t, "", args...); got != want {
			t.Errorf("%q printed\n%s", args, got)
		}
	}
}

func TestDealPicksAWinnableDeal(t *testing.T) {
	for want, args := range map[solver.Difficulty][]string{
		solver.Medium: {"--game", "fourteen", "--json"},
		solver.Hard:   {"--json", "--difficulty", "hard", "--game", "fourteen"},
	} {
		var got struct {
			DealCode, Game, Rules string
			Winnable              bool
			Difficulty            solver.Difficulty
			engine.Layout
		}
		if err := json.Unmarshal([]byte(offlineCommand(runDeal).output(t, "", args...)), &got); err != nil {
			t.Fatal(err)
		}
		if got.Game != "fourteen" || got.Rules != "fourteen/1" || !got.Winnable || got.Difficulty != want {
			t.Errorf("%q printed %+v", args, got)
		}
		deal, err := engine.ParseDeal(got.DealCode)
		if err != nil {
			t.Fatal(err)
		}
		if p, err := deal.Game().NewPosition(got.Layout); p != deal.Position() {
			t.Errorf("the piles are not those of %s: %v", got.DealCode, err)
		}
	}
}

func TestDealRefusesBadArguments(t *testing.T) {
	for want, args := range map[string][]string{
		"give a deal code, or --game": {},
		"needs 12 characters":         {"exit-7K3M"},
		`no game "spider"`:            {"--game", "spider"},
		`no difficulty "cruel"`:       {"--game", "exit", "--difficulty", "cruel"},
		"--difficulty is for picking": {winnableCode, "--difficulty", "easy"},
		"but --game says fourteen":    {winnableCode, "--game", "fourteen"},
		"not defined: --seed":         {"--seed", "1"},
	} {
		offlineCommand(runDeal).refuses(t, want, "", args...)
	}
}
