package engine_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/internal/enginetest"
)

// People keep and share codes, so these never change. They come from a Python
// implementation of the steps in docs/contributors/deal-format.md.
var goldenDeals = map[string]string{
	"exit-7K3M9QX2AB4D": `
		3D 8D AH 7D 3S | 4S 5H 9C 8S 8C | 7C TH KH JC AS | TS 6S KS TC 2H |
		JS KD 3H 6C 2C | 7H 2D 9H 2S 9S | 4C 7S QS 5D 8H | JD 4D 4H 3C 5C |
		QH 6D 6H TD KC | 5S AD 9D JH AC | QC QD`,
	"exit-000000000000": `
		QH TC 3C JC 4H | 7C QC 3D 4S AC | 3H 2H 9H 2S KH | TH 8H AD 8C 2C |
		7H 2D JH 6H 5D | 9D 6C 4D TD KC | 3S 6S JD 5C 7S | 6D AH 7D TS QD |
		QS 5S KD 8S KS | AS 9C JS 5H 8D | 4C 9S`,
	"fourteen-ZZZZZZZZZZZZ": `
		3S 6C 6H 4S KC | KS 9C 2S TH QS | 5S 3D 4H 3C 2H | AS AH TD QC 7D |
		TC 5D 3H JC | 9S 8S 9D 2D | AC QH 5H 8D | QD 5C 2C 8C |
		JH 8H 6S AD | 6D 7C 9H KD | TS 4D JD 7H | KH JS 4C 7S`,
	"fourteen-000000000001": `
		5S 3C 5C 9D 6C | JS 6S 5H QS 3H | 5D 7D AH 4H TC | 8H 9C 8D AD 4D |
		QC 4C TH 9S | KC KD 6H QH | 3S JH 2D 2H | TS 2C 7H KS |
		8S KH TD 7C | 6D 4S JD AC | AS 7S 2S 3D | 8C JC 9H QD`,
	"nestor-7K3M9QX2AB4D": `
		3D 8D AH 7D 4S 5H | 9C 8S 7C TH KH JC | AS TS 6S KS 2H JS | KD 3H 6C 2C 7H 9H | 2S 9S 4C
		7S QS 5D | 8H JD 4D 3C 5C QH | 6D TD KC 5S AD 9D | JH AC QC 3S 8C TC; reserve 2D 4H 6H QD`,
	"pyramid-7K3M9QX2AB4D": `
		3D | 8D | AH | 7D | 3S | 4S | 5H | 9C | 8S | 8C | 7C | TH | KH | JC | AS | TS | 6S | KS |
		TC | 2H | JS | KD | 3H | 6C | 2C | 7H | 2D | 9H; stock 2S 9S 4C 7S QS 5D 8H JD 4D 4H 3C 5C
		QH 6D 6H TD KC 5S AD 9D JH AC QC QD; redeals 2`,
	"baroness-7K3M9QX2AB4D": `
		3D | 8D | AH | 7D | 3S; stock 4S 5H 9C 8S 8C 7C TH KH JC AS TS 6S KS TC 2H JS KD 3H 6C 2C
		7H 2D 9H 2S 9S 4C 7S QS 5D 8H JD 4D 4H 3C 5C QH 6D 6H TD KC 5S AD 9D JH AC QC QD`,
	"elevens-7K3M9QX2AB4D": `
		3D | 8D | AH | 7D | 3S | 4S | 5H | 9C | 8S; stock 8C 7C TH KH JC AS TS 6S KS TC 2H JS KD
		3H 6C 2C 7H 2D 9H 2S 9S 4C 7S QS 5D 8H JD 4D 4H 3C 5C QH 6D 6H TD KC 5S AD 9D JH AC QC QD`,
	// The first shuffle of this one leaves no last pile of six ranks.
	"nestor-0000000001FY": `
		3H KH QD AS 8S 5H | 9S TH JC 7S 4H 8D | JS KS 6D AH 9C 4D | 2C 3D KC QH 5C 4S | 6H 7D AD
		3S 2D TC | 9D 8H QS 3C 2S 5D | 5S TS 2H JD 4C AC | JH KD 9H 6S QC 8C; reserve 7C TD 7H 6C`,
}

func TestDealGolden(t *testing.T) {
	unpinned := engine.Games()
	for code, piles := range goldenDeals {
		deal, err := engine.ParseDeal(code)
		if err != nil {
			t.Fatal(err)
		}
		if got := deal.Position(); got != enginetest.Position(t, deal.Game().ID(), piles) {
			t.Errorf("%s deals %v, want %s", code, got.Layout(), piles)
		}
		unpinned = slices.DeleteFunc(unpinned, func(g *engine.Game) bool { return g == deal.Game() })
	}
	for _, game := range unpinned {
		t.Errorf("%s has no golden deal", game.ID())
	}
}

func TestDealCodeSpellsTheLow60Bits(t *testing.T) {
	exit := enginetest.Game(t, "exit")
	for seed, want := range map[uint64]string{
		32:                 "exit-000000000010",
		0x03CC744DFA252C8D: "exit-7K3M9QX2AB4D",
		1 << 60:            "exit-000000000000",
		1<<64 - 1:          "exit-ZZZZZZZZZZZZ",
	} {
		if got := exit.Deal(seed).Code(); got != want {
			t.Errorf("Deal(%#x).Code() = %s, want %s", seed, got, want)
		}
	}
	if got := (engine.Deal{}).Code(); got != "" {
		t.Errorf("the zero Deal has the code %q", got)
	}
}

func TestEveryDealIsOneDeckAndReadsBackFromItsCode(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		deal := enginetest.Deals(engine.Games()...).Draw(t, "deal")
		if back, err := engine.ParseDeal(deal.Code()); back != deal || err != nil {
			t.Fatalf("ParseDeal(%q) = %s, %v", deal.Code(), back.Code(), err)
		}
		seen := make(map[engine.Card]bool)
		for _, card := range enginetest.Deck(deal.Position()) {
			seen[card] = true
		}
		if len(seen) != 52 || seen[engine.Card{}] || deal.Position().Left() != 52 {
			t.Fatalf("%s deals %v", deal.Code(), deal.Position().Layout())
		}
	})
}

func TestNoNestorPileRepeatsARank(t *testing.T) {
	for seed := range uint64(2000) {
		for _, pile := range enginetest.Game(t, "nestor").Deal(seed).Position().Layout().Piles {
			ranks := make(map[int]bool)
			for _, card := range pile {
				ranks[card.Rank()] = true
			}
			if len(ranks) != 6 {
				t.Fatalf("seed %d deals the pile %v", seed, pile)
			}
		}
	}
}

func TestParseDealForgives(t *testing.T) {
	const want = "exit-01K3M9QX2AB4"
	for _, code := range []string{
		"EXIT-01k3m9qx2ab4",
		"  exit 01K3 M9QX 2AB4\r\n",
		"exit-01K3-M9QX-2AB4",
		"exit01K3M9QX2AB4",
		"exit-OIK3M9QX2AB4",
		"ex1t-olK3M9QX2AB4",
		"exit\u201301K3\u00a0M9QX2AB4\u200b",
	} {
		if deal, err := engine.ParseDeal(code); deal.Code() != want || err != nil {
			t.Errorf("ParseDeal(%q) = %s, %v", code, deal.Code(), err)
		}
	}
}

func TestParseDealForgivesInEveryGame(t *testing.T) {
	for code, want := range map[string]string{
		"FOURTEEN OOOO IIII LLLL":   "fourteen-000011111111",
		"f0urteen-7k3m-9qx2-ab4d":   "fourteen-7K3M9QX2AB4D",
		"Nestor 0000 0000 0lFY":     "nestor-0000000001FY",
		"nest0r7k3m9qx2ab4d":        "nestor-7K3M9QX2AB4D",
		"PYRAM1D\u2014ZZZZZZZZZZZZ": "pyramid-ZZZZZZZZZZZZ",
		"bar0ness\t7K3M9QX2AB4D":    "baroness-7K3M9QX2AB4D",
		"E1evens-abcdefghjkmn":      "elevens-ABCDEFGHJKMN",
		"eIevens-pqrs tvwx yz56":    "elevens-PQRSTVWXYZ56",
	} {
		if deal, err := engine.ParseDeal(code); deal.Code() != want || err != nil {
			t.Errorf("ParseDeal(%q) = %s, %v; want %s", code, deal.Code(), err, want)
		}
	}
}

func TestParseDealNamesTheCause(t *testing.T) {
	for code, want := range map[string]string{
		"":                      "starts with its game (fourteen, exit, nestor, pyramid, baroness, elevens)",
		"7K3M9QX2AB4D":          "starts with its game",
		"klondike-7K3M9QX2AB4D": "starts with its game",
		"exit-7K3M9QX2AB4":      "needs 12 characters after \"exit-\" and has 11",
		"exit-7K3M9QX2AB4DD":    "has 13",
		"exit-7K3M9QX2AB4U":     "no code contains 'U'",
		"exit-7K3M9QX2AB4é":     "no code contains 'É'",
	} {
		if _, err := engine.ParseDeal(code); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("ParseDeal(%q): %v; want %q", code, err, want)
		}
	}
}

func FuzzParseDeal(f *testing.F) {
	for _, code := range []string{"exit-7K3M9QX2AB4D", " Fourteen oooo-iiii llll ", "exit-", "exit-ZZZZZZZZZZZZZ", "éxit-\xff"} {
		f.Add(code)
	}
	f.Fuzz(func(t *testing.T, code string) {
		deal, err := engine.ParseDeal(code)
		if err != nil {
			return
		}
		if again, err := engine.ParseDeal(deal.Code()); again != deal || deal.Position().Left() != 52 {
			t.Fatalf("%q was read as %s, which reads back as %v, %v", code, deal.Code(), again, err)
		}
	})
}
