package solver_test

import (
	"context"
	"fmt"
	"log"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
)

func Example() {
	deal, err := engine.ParseDeal("fourteen-7K3M9QX2AB4D")
	if err != nil {
		log.Fatal(err)
	}
	solution, err := solver.Solve(context.Background(), deal.Position())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solution.Verdict, "in", len(solution.Line), "plays")
	fmt.Println(solver.Grade(deal.Position()))
	// Output:
	// winnable in 26 plays
	// medium
}

// A hint is the first play of a winning line.
func ExampleSolve() {
	for _, code := range []string{"exit-000000000001", "exit-000000000003"} {
		deal, err := engine.ParseDeal(code)
		if err != nil {
			log.Fatal(err)
		}
		solution, err := solver.Solve(context.Background(), deal.Position())
		if err != nil {
			log.Fatal(err)
		}
		if solution.Verdict != solver.Winnable {
			fmt.Println(code, "is", solution.Verdict)
			continue
		}
		next, err := deal.Position().Apply(solution.Line[0])
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(code, "has a hint, which leaves", next.Left())
	}
	// Output:
	// exit-000000000001 has a hint, which leaves 50
	// exit-000000000003 is lost
}

// To pick a deal, try seeds until one is both winnable and of the grade wanted.
func ExampleGrade() {
	game, err := engine.GameByID("exit")
	if err != nil {
		log.Fatal(err)
	}
	for seed := uint64(0); ; seed++ {
		deal := game.Deal(seed)
		solution, err := solver.Solve(context.Background(), deal.Position())
		if err != nil {
			log.Fatal(err)
		}
		if solution.Verdict == solver.Winnable && solver.Grade(deal.Position()) == solver.Easy {
			fmt.Println(deal.Code())
			break
		}
	}
	// Output: exit-000000000001
}

// Taking the first pair in sight loses this deal some way before the dead end.
func ExampleLastWinnable() {
	deal, err := engine.ParseDeal("fourteen-7K3M9QX2AB4D")
	if err != nil {
		log.Fatal(err)
	}
	p := deal.Position()
	line := []engine.Position{p}
	for plays := p.Plays(nil); len(plays) > 0; plays = p.Plays(nil) {
		if p, err = p.Apply(plays[0]); err != nil {
			log.Fatal(err)
		}
		line = append(line, p)
	}
	last, err := solver.LastWinnable(context.Background(), line)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("stuck after %d plays; play %d was the mistake\n", len(line)-1, last+1)
	// Output: stuck after 9 plays; play 6 was the mistake
}
