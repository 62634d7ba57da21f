package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/deal/layoutfile"
)

const solveUsage = `
Usage: impatience solve [--json] --game GAME FILE
       impatience solve [--json] CODE

Says whether a deal can be cleared, and how. FILE, or - for standard input,
holds one pile a line, from its buried card to its exposed one: AS 10H 7D.
A stock or a reserve follows on a line of its own, as impatience deal prints it.
The exit status is 0 whichever the verdict, and 2 for bad input.`

func runSolve(ctx context.Context, args []string, std streams) error {
	flags := flag.NewFlagSet("solve", flag.ContinueOnError)
	gameID := flags.String("game", "", "the `GAME` that FILE lays out: "+gameIDs())
	asJSON := flags.Bool("json", false, "print JSON")
	operands, err := parseFlags(flags, solveUsage, args, std)
	if err != nil {
		return err
	}
	game, err := optionalGame(*gameID)
	if err != nil {
		return err
	}
	opening, err := readOpening(operands, game, std.in)
	if err != nil {
		return usageError{err}
	}
	found, err := assess(ctx, opening)
	if err != nil {
		return err
	}
	if *asJSON {
		return json.NewEncoder(std.out).Encode(struct {
			assessment
			Line []engine.Play `json:"line"`
		}{found, append([]engine.Play{}, found.line...)}) // [], never null
	}
	var text strings.Builder
	fmt.Fprintln(&text, found.sentence())
	if stock := opening.Layout().Stock; len(stock) > 0 {
		fmt.Fprintf(&text, "The stock's top is its last card, %s; its bottom is %s.\n", stock[len(stock)-1], stock[0])
	}
	for i, play := range found.line {
		fmt.Fprintf(&text, "%2d. %s\n", i+1, play)
	}
	_, err = io.WriteString(std.out, text.String())
	return err
}

// readOpening returns the position that the operands name: a deal code, a file
// or standard input. A file wins over a code, so a saved layout may be named
// after its deal.
func readOpening(operands []string, game *engine.Game, stdin io.Reader) (engine.Position, error) {
	name := strings.Join(operands, " ")
	switch name {
	case "":
		return engine.Position{}, errors.New("give a deal code, a file, or - for standard input")
	case "-":
		return readLayout("standard input", stdin, game)
	}
	file, openErr := os.Open(name)
	if openErr == nil {
		defer file.Close()
		return readLayout(name, file, game)
	}
	deal, err := engine.ParseDeal(name)
	switch {
	case err == nil:
		return deal.Position(), checkDealIsOf(game, deal)
	case len(operands) > 1:
		return engine.Position{}, fmt.Errorf("give one file or one deal code; %w", err)
	case errors.Is(openErr, fs.ErrNotExist):
		return engine.Position{}, fmt.Errorf("there is no file %q, and %w", name, err)
	default:
		return engine.Position{}, openErr
	}
}

// readLayout reads a file that holds piles, or nothing but a deal code.
func readLayout(name string, r io.Reader, game *engine.Game) (engine.Position, error) {
	text, err := layoutfile.Decode(r)
	if err != nil {
		return engine.Position{}, fmt.Errorf("%s: %w", name, err)
	}
	if deal, err := engine.ParseDeal(text); err == nil {
		return deal.Position(), checkDealIsOf(game, deal)
	}
	if game == nil {
		return engine.Position{}, fmt.Errorf("say which game %s lays out, with --game %s", name, gameIDs())
	}
	opening, err := layoutfile.Parse(text, game)
	if err != nil {
		return engine.Position{}, fmt.Errorf("%s: %w", name, err)
	}
	return opening, nil
}
