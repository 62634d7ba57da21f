package engine

import (
	"errors"
	"fmt"
	"strings"

	"github.com/impatience-race/impatience/internal/games/rulebook"
)

const (
	rankLetters = rulebook.RankLetters
	suitLetters = "CDHS"
	deckSize    = len(rankLetters) * len(suitLetters)
)

var suitNames = map[byte]string{'C': "clubs", 'D': "diamonds", 'H': "hearts", 'S': "spades"}

// Card is one of the 52 playing cards. The zero value is no card.
type Card struct {
	n uint8 // from 1, in the order AC AD AH AS 2C … KS
}

// ParseCard reads a card's two capital letters: a rank from A23456789TJQK, then
// a suit from CDHS. "TH" is the ten of hearts.
func ParseCard(s string) (Card, error) {
	if len(s) == 2 {
		rank, suit := strings.IndexByte(rankLetters, s[0]), strings.IndexByte(suitLetters, s[1])
		if rank >= 0 && suit >= 0 {
			return Card{uint8(rank*len(suitLetters) + suit + 1)}, nil
		}
	}
	return Card{}, fmt.Errorf("%.16q is not a card: write a rank from %s, then a suit from %s", s, rankLetters, suitLetters)
}

// Rank is 1 for an Ace, up to 13 for a King, and 0 for no card.
func (c Card) Rank() int {
	return (int(c.n) + len(suitLetters) - 1) / len(suitLetters)
}

// Suit is 'C', 'D', 'H' or 'S', and 0 for no card.
func (c Card) Suit() byte {
	if c == (Card{}) {
		return 0
	}
	return suitLetters[int(c.n-1)%len(suitLetters)]
}

// String returns the form that [ParseCard] reads, or "--" for no card.
func (c Card) String() string {
	if c == (Card{}) {
		return "--"
	}
	return string([]byte{rankLetters[c.Rank()-1], c.Suit()})
}

// MarshalText writes the form that [ParseCard] reads.
func (c Card) MarshalText() ([]byte, error) {
	if c == (Card{}) {
		return nil, errors.New("the zero Card has no text form")
	}
	return []byte(c.String()), nil
}

// UnmarshalText reads what [ParseCard] reads.
func (c *Card) UnmarshalText(text []byte) error {
	card, err := ParseCard(string(text))
	if err != nil {
		return err
	}
	*c = card
	return nil
}

// name is the card as a player says it: "Queen of hearts".
func (c Card) name() string {
	return rulebook.RankName(c.Rank()) + " of " + suitNames[c.Suit()]
}
