// Package enginetest holds what the tests of the engine and the solver share.
package enginetest

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/games/rulebook"
)

// Game returns the game with the given id.
func Game(t testing.TB, id string) *engine.Game {
	t.Helper()
	game, err := engine.GameByID(id)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// Cards reads cards such as "AS KD".
func Cards(t testing.TB, text string) []engine.Card {
	t.Helper()
	cards := []engine.Card{}
	for word := range strings.FieldsSeq(text) {
		card, err := engine.ParseCard(word)
		if err != nil {
			t.Fatal(err)
		}
		cards = append(cards, card)
	}
	return cards
}

// Remove returns the play that removes cards such as "AS KD".
func Remove(t testing.TB, cards string) engine.Play {
	t.Helper()
	play, err := engine.NewPlay(engine.Remove, Cards(t, cards), 0)
	if err != nil {
		t.Fatal(err)
	}
	return play
}

// Position reads the first piles of a game, as in "5C AS | KD", and then any of
// "; stock 2C 3C", "; waste 4C", "; reserve 5D" and "; redeals 1". The rest is empty.
func Position(t testing.TB, gameID, text string) engine.Position {
	t.Helper()
	game := Game(t, gameID)
	layout := engine.Layout{Piles: make([][]engine.Card, len(game.Deal(0).Position().Layout().Piles))}
	parts := strings.Split(text, ";")
	for i, pile := range strings.Split(parts[0], "|") {
		layout.Piles[i] = Cards(t, pile)
	}
	zones := map[string]*[]engine.Card{"stock": &layout.Stock, "waste": &layout.Waste, "reserve": &layout.Reserve}
	for _, part := range parts[1:] {
		if name, rest, _ := strings.Cut(strings.Join(strings.Fields(part), " "), " "); name == "redeals" {
			layout.Redeals, _ = strconv.Atoi(rest)
		} else {
			*zones[name] = Cards(t, rest)
		}
	}
	p, err := game.NewPosition(layout)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// Deck returns the cards of a position in the order of its layout.
func Deck(p engine.Position) []engine.Card {
	l := p.Layout()
	return slices.Concat(slices.Concat(l.Piles...), l.Stock, l.Waste, l.Reserve)
}

// PairingGames returns the games that have no stock.
func PairingGames() []*engine.Game {
	return slices.DeleteFunc(engine.Games(), func(g *engine.Game) bool { return rulebook.Of(g).Mechanics.Stock != "" })
}

// Deals generates a deal of one of the games.
func Deals(games ...*engine.Game) *rapid.Generator[engine.Deal] {
	return rapid.Custom(func(t *rapid.T) engine.Deal {
		return rapid.SampledFrom(games).Draw(t, "game").Deal(rapid.Uint64().Draw(t, "seed"))
	})
}

// Playouts generates the positions of one of the games played at random, from its
// opening until there is no play or, since shifts can go on for ever, for 200 plays.
func Playouts(games ...*engine.Game) *rapid.Generator[[]engine.Position] {
	return rapid.Custom(func(t *rapid.T) []engine.Position {
		p := Deals(games...).Draw(t, "deal").Position()
		line := []engine.Position{p}
		for plays := p.Plays(nil); len(plays) > 0 && len(line) <= 200; plays = p.Plays(nil) {
			var err error
			if p, err = p.Apply(rapid.SampledFrom(plays).Draw(t, "play")); err != nil {
				t.Fatalf("a listed play was refused: %v", err)
			}
			line = append(line, p)
		}
		return line
	})
}

// Independent runs check as a subtest on the JSON values in one file of answers
// from other programs. The files are no part of the project, so there is no
// subtest unless $IMPATIENCE_TESTDATA names a directory that has the file.
func Independent[T any](t *testing.T, name string, check func(*testing.T, []T)) {
	t.Helper()
	dir := os.Getenv("IMPATIENCE_TESTDATA")
	path := filepath.Join(dir, name)
	if _, err := os.Stat(path); dir == "" || errors.Is(err, fs.ErrNotExist) {
		return
	}
	t.Run(name, func(t *testing.T) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		var values []T
		for decoder := json.NewDecoder(bytes.NewReader(text)); decoder.More(); {
			var value T
			if err := decoder.Decode(&value); err != nil {
				t.Fatal(err)
			}
			values = append(values, value)
		}
		if len(values) == 0 {
			t.Fatal("the file is empty")
		}
		check(t, values)
	})
}
