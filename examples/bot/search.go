package main

import (
	"slices"
	"strings"
)

// budget is how many positions the search visits before it gives up.
const budget = 200_000

// mechanics come with a board, and are all that tells the games apart.
type mechanics struct {
	Matches   [][]string
	Covers    [][]int
	Shifts    bool
	StockRule string
}

// position shares its piles with those it came from, so none is changed in place.
type position struct {
	Piles                 [][]string
	Stock, Waste, Reserve []string
	Redeals               int
}

// plan returns moves that clear p, found depth first, or else resigns.
func (m mechanics) plan(p position) (moves []object) {
	seen := map[string]int{} // with the most redeals that each was reached with
	var clears func(position) bool
	clears = func(p position) bool {
		var places []string
		for _, cards := range append([][]string{p.Stock, p.Waste, p.Reserve}, p.Piles...) {
			places = append(places, strings.Join(cards, ""))
		}
		key := strings.Join(places, "/")
		if redeals, ok := seen[key]; ok && redeals >= p.Redeals || len(seen) > budget {
			return false
		}
		seen[key] = p.Redeals
		return strings.Trim(key, "/") == "" || m.anyPlay(p, func(move object, next position) bool {
			won := clears(next)
			if won {
				moves = slices.Insert(moves, 0, move)
			}
			return won
		})
	}
	if !clears(p) {
		return []object{{"action": "resign"}}
	}
	return moves
}

// anyPlay offers each legal play, and where it leads, until try takes one.
func (m mechanics) anyPlay(p position, try func(object, position) bool) bool {
	free := m.free(p)
	for _, cards := range m.Matches {
		if !slices.ContainsFunc(cards, func(c string) bool { return !free[c] }) &&
			try(object{"action": "remove", "cards": cards}, m.without(p, cards)) {
			return true
		}
	}
	to := slices.IndexFunc(p.Piles, func(pile []string) bool { return len(pile) == 0 })
	for _, pile := range p.Piles {
		if m.Shifts && to >= 0 && len(pile) > 1 { // a lone card uncovers nothing
			next := m.without(p, top(pile))
			next.Piles[to] = top(pile)
			if try(object{"action": "shift", "cards": top(pile), "to": to}, next) {
				return true
			}
		}
	}
	next, ok := m.draw(p)
	return ok && try(object{"action": "draw"}, next)
}

func (m mechanics) free(p position) map[string]bool {
	cards := slices.Clone(p.Reserve)
	if m.StockRule == "waste" {
		cards = slices.Concat(cards, top(p.Stock), top(p.Waste))
	}
	for i, pile := range p.Piles {
		if i >= len(m.Covers) || !slices.ContainsFunc(m.Covers[i], func(over int) bool { return len(p.Piles[over]) > 0 }) {
			cards = append(cards, top(pile)...)
		}
	}
	free := map[string]bool{}
	for _, card := range cards {
		free[card] = true
	}
	return free
}

func (m mechanics) without(p position, cards []string) position {
	drop := func(pile []string) []string {
		return slices.DeleteFunc(slices.Clone(pile), func(c string) bool { return slices.Contains(cards, c) })
	}
	next := position{nil, drop(p.Stock), drop(p.Waste), drop(p.Reserve), p.Redeals}
	for _, pile := range p.Piles {
		pile = drop(pile)
		if m.StockRule == "refill" && len(pile) == 0 {
			pile = next.deal(pile)
		}
		next.Piles = append(next.Piles, pile)
	}
	return next
}

func (m mechanics) draw(p position) (position, bool) {
	switch {
	case m.StockRule == "waste" && len(p.Stock) > 0:
		p.Waste = p.deal(p.Waste)
	case m.StockRule == "waste" && len(p.Waste) > 0 && p.Redeals > 0:
		p.Stock, p.Waste, p.Redeals = slices.Clone(p.Waste), nil, p.Redeals-1
		slices.Reverse(p.Stock)
	case m.StockRule == "piles" && len(p.Stock) > 0:
		p.Piles = slices.Clone(p.Piles)
		for i, pile := range p.Piles {
			p.Piles[i] = p.deal(pile)
		}
		for len(p.Stock) > 0 && len(p.Stock) < len(p.Piles) {
			p.Reserve = p.deal(p.Reserve)
		}
	default:
		return p, false
	}
	return p, true
}

// deal takes the stock's last card, if it has one, and returns pile with it on top.
func (p *position) deal(pile []string) []string {
	card := top(p.Stock)
	p.Stock = p.Stock[:len(p.Stock)-len(card)]
	return slices.Concat(pile, card)
}

// top returns a pile's last card, or none.
func top(pile []string) []string { return pile[max(len(pile)-1, 0):] }
