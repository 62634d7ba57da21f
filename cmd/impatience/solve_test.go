package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/impatience-race/impatience/engine"
)

func TestSolvePrintsALineThatWins(t *testing.T) {
	var got struct {
		Winnable   bool
		Difficulty string
		Line       []engine.Play
	}
	if err := json.Unmarshal([]byte(offlineCommand(runSolve).output(t, "", winnableCode, "--json")), &got); err != nil {
		t.Fatal(err)
	}
	deal, err := engine.ParseDeal(winnableCode)
	if err != nil {
		t.Fatal(err)
	}
	text := offlineCommand(runSolve).output(t, "", winnableCode)
	p := deal.Position()
	for _, play := range got.Line {
		if p, err = p.Apply(play); err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(text, play.String()) {
			t.Errorf("the text lacks %q", play)
		}
	}
	if !got.Winnable || got.Difficulty != "easy" || p.Left() != 0 || !strings.HasPrefix(text, "Winnable, easy.\n") {
		t.Errorf("%+v leaves %d cards, and as text is\n%s", got, p.Left(), text)
	}
}

func TestSolveSucceedsOnALostDeal(t *testing.T) {
	if got := offlineCommand(runSolve).output(t, "", "--json", lostCode); got != `{"winnable":false,"difficulty":null,"line":[]}`+"\n" {
		t.Errorf("got %s", got)
	}
	if got := offlineCommand(runSolve).output(t, "", lostCode); !strings.HasPrefix(got, "Not winnable") {
		t.Errorf("got %s", got)
	}
}

func TestSolveAnswersAlikeForACodeAndWhatDealPrints(t *testing.T) {
	deal, solve := offlineCommand(runDeal), offlineCommand(runSolve)
	for _, code := range []string{winnableCode, lostCode, "fourteen-2C3D4H5S6C7D"} {
		game, _, _ := strings.Cut(code, "-")
		want := solve.output(t, "", "--json", code)
		for _, input := range []string{deal.output(t, "", code), deal.output(t, "", code, "--json"), code + "\r\n"} {
			file := filepath.Join(t.TempDir(), "my deal.txt")
			if err := os.WriteFile(file, []byte(input), 0o600); err != nil {
				t.Fatal(err)
			}
			if got := solve.output(t, "", file, "--game", game, "--json"); got != want {
				t.Errorf("a file of\n%s\ngives %s, want %s", input, got, want)
			}
			if got := solve.output(t, input, "--game", game, "-", "--json"); got != want {
				t.Errorf("an input of\n%s\ngives %s, want %s", input, got, want)
			}
		}
	}
}

func TestSolveRefusesBadInput(t *testing.T) {
	repeated := strings.Replace(offlineCommand(runDeal).output(t, "", winnableCode), "QD", "5S", 1)
	for want, args := range map[string][]string{
		"standard input: line 14: 5S is repeated": {"--game", "exit", "-"},
		"say which game":                {"-"},
		"give a deal code, a file":      {"--game", "exit"},
		"give one file":                 {"--game", "exit", "a.txt", "b.txt"},
		`there is no file "absent.txt"`: {"--game", "exit", "absent.txt"},
		"but --game says fourteen":      {"--game", "fourteen", winnableCode},
	} {
		offlineCommand(runSolve).refuses(t, want, repeated, args...)
	}
}

func TestSolveReadsAWholeDeckOnOneLineAndSaysHow(t *testing.T) {
	const code = "pyramid-7K3M9QX2AB4D"
	deal, err := engine.ParseDeal(code)
	if err != nil {
		t.Fatal(err)
	}
	layout, solve := deal.Position().Layout(), offlineCommand(runSolve)
	line := strings.Trim(fmt.Sprint(slices.Concat(append(layout.Piles, layout.Stock)...)), "[]")
	got := solve.output(t, line, "--game", "pyramid", "-")
	if got != solve.output(t, "", code) || !strings.Contains(got, "top is its last card, QD") {
		t.Errorf("%s gives\n%s", line, got)
	}
}
