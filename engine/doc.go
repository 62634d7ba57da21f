// Package engine holds the rules of the solitaire games that Impatience races:
// Fourteen Out, Exit, Nestor, Pyramid, Baroness and Elevens. Each deals one deck
// face up, and is won by removing every card.
//
// A [Game] turns a seed into a [Deal], whose code gives the same cards on every
// machine and in every release. A deal opens at a [Position], which lists its legal
// plays. Applying a [Play] gives the next position, or says why the rules forbid
// it. A [Layout] is a position's cards, for showing it or for making one.
// Package [github.com/impatience-race/impatience/engine/solver] finds wins.
//
// Cards, deals, plays and positions are small immutable values that compare
// with == and can be map keys, so undo is keeping the previous position. The
// package does no I/O, reads no clock and is safe for concurrent use.
//
// # Compatibility
//
// No release changes the cards of a deal code, what is legal under a rules profile
// ([Game.Rules]), or the JSON of a card, a play or a layout. To keep a game, store
// its profile, its code and its plays. A release may add games, actions
// and parts of a layout, and may reword errors and other text for players.
package engine
