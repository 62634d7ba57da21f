package server

import (
	"net/http"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
)

func listGames(w http.ResponseWriter, _ *http.Request) error {
	return respond(w, http.StatusOK, object{"games": wire.Games()})
}

func getGame(w http.ResponseWriter, r *http.Request) error {
	game, err := gameOf(r.PathValue("game"))
	if err != nil {
		return err
	}
	return respond(w, http.StatusOK, object{"game": wire.NewGameInFull(game)})
}

// gameOf returns the game that a path names.
func gameOf(id string) (*engine.Game, error) {
	game, err := engine.GameByID(id)
	if err != nil {
		return nil, refusal.New(refusal.NotFound, "%v", err)
	}
	return game, nil
}
