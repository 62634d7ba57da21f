package main

import (
	"strings"

	"github.com/impatience-race/impatience/engine"
)

// optionalGame reads a --game flag, and returns nil if it was not given.
func optionalGame(id string) (*engine.Game, error) {
	if id == "" {
		return nil, nil
	}
	game, err := engine.GameByID(strings.ToLower(id))
	if err != nil {
		return nil, usageError{err}
	}
	return game, nil
}

// checkDealIsOf refuses a code that contradicts --game.
func checkDealIsOf(game *engine.Game, deal engine.Deal) error {
	if game != nil && game != deal.Game() {
		return usageErrorf("%s is a deal of %s, but --game says %s", deal.Code(), deal.Game().Name(), game.ID())
	}
	return nil
}

func gameIDs() string {
	var ids []string
	for _, game := range engine.Games() {
		ids = append(ids, game.ID())
	}
	return strings.Join(ids[:len(ids)-1], ", ") + " or " + ids[len(ids)-1]
}
