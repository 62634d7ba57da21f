package engine_test

import (
	"fmt"
	"log"

	"github.com/impatience-race/impatience/engine"
)

func Example() {
	deal, err := engine.ParseDeal("exit 7k3m 9qx2 ab4d")
	if err != nil {
		log.Fatal(err)
	}
	opening := deal.Position()
	fmt.Println(deal.Code(), "begins with the pile", opening.Layout().Piles[0])

	play := opening.Plays(nil)[0]
	next, err := opening.Apply(play)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(play, "leaves", next.Left(), "of", opening.Left())

	_, err = next.Apply(play)
	fmt.Println(err)
	// Output:
	// exit-7K3M9QX2AB4D begins with the pile [3D 8D AH 7D 3S]
	// remove 3S 8C leaves 50 of 52
	// The 3 of spades has already been removed.
}

func ExampleGame_Advice() {
	game, err := engine.GameByID("exit")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Advice()["Q"])
	// Output: A Queen pairs with a King of a different suit.
}
