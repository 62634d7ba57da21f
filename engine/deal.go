package engine

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/impatience-race/impatience/engine/internal/splitmix"
)

// A code spells its seed in Crockford's base 32, high digit first.
const (
	codeAlphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
	codeDigits   = 12
	digitBits    = 5
	seedMask     = 1<<(codeDigits*digitBits) - 1
)

// Deal is one shuffle of one game. The zero value is no deal, and has no position.
type Deal struct {
	game *Game
	seed uint64
}

// Deal returns the deal for the low 60 bits of seed. It may not be winnable.
func (g *Game) Deal(seed uint64) Deal { return Deal{g, seed & seedMask} }

// ParseDeal reads a code such as "exit-7K3M9QX2AB4D". It ignores case, spaces
// and dashes, and reads O as 0, and I and L as 1.
func ParseDeal(code string) (Deal, error) {
	folded := foldCode(code)
	for _, g := range games {
		digits, ok := strings.CutPrefix(folded, foldCode(g.ID()))
		if !ok {
			continue
		}
		var seed uint64
		for _, r := range digits {
			digit := strings.IndexRune(codeAlphabet, r)
			if digit < 0 {
				return Deal{}, fmt.Errorf("%.40q is not a deal code: no code contains %q", code, r)
			}
			seed = seed<<digitBits | uint64(digit)
		}
		if len(digits) != codeDigits {
			return Deal{}, fmt.Errorf("%.40q is not a deal code: it needs %d characters after %q and has %d",
				code, codeDigits, g.ID()+"-", len(digits))
		}
		return g.Deal(seed), nil
	}
	return Deal{}, fmt.Errorf("%.40q is not a deal code: a code starts with its game (%s), as in exit-7K3M9QX2AB4D",
		code, listGames((*Game).ID))
}

// foldCode removes the differences that reading a code aloud, retyping it or
// pasting it from a formatted message can introduce.
func foldCode(code string) string {
	return strings.Map(func(r rune) rune {
		r = unicode.ToUpper(r)
		switch {
		case unicode.In(r, unicode.White_Space, unicode.Dash, unicode.Cf):
			return -1
		case r == 'O':
			return '0'
		case r == 'I' || r == 'L':
			return '1'
		}
		return r
	}, code)
}

// Code returns the deal's code, such as "exit-7K3M9QX2AB4D", or "" for no deal.
func (d Deal) Code() string {
	if d.game == nil {
		return ""
	}
	var digits [codeDigits]byte
	for i, seed := codeDigits-1, d.seed; i >= 0; i, seed = i-1, seed>>digitBits {
		digits[i] = codeAlphabet[seed%(1<<digitBits)]
	}
	return d.game.ID() + "-" + string(digits[:])
}

// Game returns the game that was dealt.
func (d Deal) Game() *Game { return d.game }

// Position returns the opening position. Codes are shared and stored, so the
// shuffle behind it never changes; docs/contributors/deal-format.md specifies it.
func (d Deal) Position() Position {
	deck := fullDeck.cards()
	random := splitmix.Source(d.seed)
	for {
		for i := deckSize - 1; i > 0; i-- {
			j := random.Below(i + 1)
			deck[i], deck[j] = deck[j], deck[i]
		}
		if layout, ok := d.game.open(deck); ok {
			return d.game.pack(layout)
		}
	}
}
