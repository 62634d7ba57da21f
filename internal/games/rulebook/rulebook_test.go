package rulebook

import "testing"

func TestTheMainGamesComeFirst(t *testing.T) {
	for i, game := range Games {
		if game.Main != (i < 2) {
			t.Errorf("%s: Main = %v", game.ID, game.Main)
		}
	}
}

func TestAdvice(t *testing.T) {
	for _, tc := range []struct {
		game       *Game
		rank, want string
	}{
		{fourteenOut, "A", "Each Ace pairs with a King to make 14."},
		{fourteenOut, "6", "Each 6 pairs with an 8 to make 14."},
		{fourteenOut, "7", "Each 7 pairs with another 7 to make 14."},
		{exit, "T", "Each 10 pairs with an Ace to make 11."},
		{exit, "J", "A Jack pairs with another Jack."},
		{exit, "Q", "A Queen pairs with a King of a different suit."},
		{exit, "K", "A King pairs with a Queen of a different suit."},
	} {
		advice := tc.game.Advice()
		if len(advice) != 13 || advice[tc.rank] != tc.want {
			t.Errorf("%s advises on %d ranks, and on %s: %q", tc.game.ID, len(advice), tc.rank, advice[tc.rank])
		}
	}
}
