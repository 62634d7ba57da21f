// Package engine holds the rules of the solitaire games that Impatience races.
//
// A [Game] turns a seed into a [Deal], whose code gives the same cards on every
// machine and in every release. A deal opens at a [Position], and applying a
// [Play] to a position gives the next one or says why the rules forbid it.
//
// Cards, deals, plays and positions are small immutable values that compare
// with == and can be map keys, so undo is keeping the previous position. The
// package does no I/O, reads no clock and is safe for concurrent use.
package engine
