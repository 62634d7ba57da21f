package engine_test

import (
	"encoding/json"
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

func ExampleGames() {
	for _, game := range engine.Games()[:2] {
		fmt.Printf("%s (%s): %s\n", game.Name(), game.Rules(), game.Deal(2026).Code())
	}
	// Output:
	// Fourteen Out (fourteen/1): fourteen-0000000001ZA
	// Exit (exit/1): exit-0000000001ZA
}

// Plays from elsewhere are checked by reading each and applying it.
func ExamplePosition_Apply() {
	deal, err := engine.ParseDeal("exit-7K3M9QX2AB4D")
	if err != nil {
		log.Fatal(err)
	}
	const sent = `[{"action":"remove","cards":["8C","3S"]}, {"action":"remove","cards":["QC","KC"]}]`
	var plays []engine.Play
	if err := json.Unmarshal([]byte(sent), &plays); err != nil {
		log.Fatal(err)
	}
	p := deal.Position()
	for _, play := range plays {
		if p, err = p.Apply(play); err != nil {
			fmt.Println(err)
			break
		}
		fmt.Println(play, "leaves", p.Left())
	}
	// Output:
	// remove 3S 8C leaves 50
	// The Queen of clubs is not exposed: it is under the Queen of diamonds.
}

func ExampleNewPlay() {
	card, err := engine.ParseCard("7H")
	if err != nil {
		log.Fatal(err)
	}
	play, err := engine.NewPlay(engine.Shift, []engine.Card{card}, 2)
	if err != nil {
		log.Fatal(err)
	}
	text, err := json.Marshal(play)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v\n%s\n", play, text)
	// Output:
	// shift 7H to pile 3
	// {"action":"shift","cards":["7H"],"to":2}
}

// A game under way can be set up from its cards.
func ExampleGame_NewPosition() {
	game, err := engine.GameByID("baroness")
	if err != nil {
		log.Fatal(err)
	}
	var layout engine.Layout
	if err := json.Unmarshal([]byte(`{"piles":[["6C","7D"],["KS"],["2C"],["JH"],[]]}`), &layout); err != nil {
		log.Fatal(err)
	}
	p, err := game.NewPosition(layout)
	if err != nil {
		log.Fatal(err)
	}
	for _, play := range p.Plays(nil)[:3] {
		fmt.Println(play)
	}
	// Output:
	// remove KS
	// remove 2C JH
	// shift 7D to pile 5
}
