// Package enginetest holds what the tests of the engine and the solver share.
package enginetest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/impatience-race/impatience/engine"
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

// Position reads the first piles of a game, as in "5C AS | KD". The rest are empty.
func Position(t testing.TB, gameID, piles string) engine.Position {
	t.Helper()
	game := Game(t, gameID)
	layout := engine.Layout{Piles: make([][]engine.Card, len(game.Deal(0).Position().Layout().Piles))}
	for i, pile := range strings.Split(piles, "|") {
		layout.Piles[i] = Cards(t, pile)
	}
	p, err := game.NewPosition(layout)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// Deals generates a deal of any game.
func Deals() *rapid.Generator[engine.Deal] {
	return rapid.Custom(func(t *rapid.T) engine.Deal {
		return rapid.SampledFrom(engine.Games()).Draw(t, "game").Deal(rapid.Uint64().Draw(t, "seed"))
	})
}

// Playouts generates the positions of a game played at random, from its opening
// to a win or a dead end.
func Playouts() *rapid.Generator[[]engine.Position] {
	return rapid.Custom(func(t *rapid.T) []engine.Position {
		p := Deals().Draw(t, "deal").Position()
		line := []engine.Position{p}
		for plays := p.Plays(nil); len(plays) > 0; plays = p.Plays(nil) {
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
// from other programs. The files are no part of the project: they are looked for
// in $IMPATIENCE_TESTDATA, or else in a folder beside the repository.
// When the variable is unset and the file is not there, there is no subtest.
func Independent[T any](t *testing.T, name string, check func(*testing.T, []T)) {
	t.Helper()
	_, here, _, _ := runtime.Caller(0)
	named := os.Getenv("IMPATIENCE_TESTDATA")
	root := filepath.Join(filepath.Dir(here), "..", "..", "..")
	path := filepath.Join(cmp.Or(named, filepath.Join(root, "..", "shared", "data")), name)
	if _, err := os.Stat(path); named == "" && errors.Is(err, fs.ErrNotExist) {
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
