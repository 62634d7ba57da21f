package main

import (
	"cmp"
	"net/url"
	"strings"
)

const adminUsage = `Usage: impatience admin ACTION

To look:
  reports                      the queue, with each report's replays
  find [NAME]                  players whose names contain NAME
  show PLAYER                  a player, and every report that is kept about them
  bans                         those who are banned or off the boards
  moderators
  summary                      the site's numbers
  log                          who did what

To act, and to undo it:
  remove-result RACE PLAYER    restore-result RACE PLAYER    the others move up, and are rated again
  remove-race RACE             restore-race RACE             the same for everyone in it
  ban PLAYER                   unban PLAYER
  off-boards PLAYER            on-boards PLAYER              they go on playing
  rename PLAYER NAME           revert-name PLAYER            or free-name PLAYER, to let them choose
  dismiss PLAYER               reopen PLAYER                 their reports
  add-moderator PLAYER         remove-moderator PLAYER
  hide-cup CUP                 show-cup CUP

  link                         a link that makes its opener a moderator

RACE, PLAYER and CUP are ids, or the links to their pages; a board's link to a
time names both. Give the running server's admin token, best in
IMPATIENCE_ADMIN_TOKEN. With none, link works from the server's --data or --redis.`

// adminCall is a request to the server. One with a body is a POST, and one that prints a GET.
type adminCall struct {
	id    string // of the race, player or cup that it is about
	path  string
	body  map[string]any
	done  string
	print adminPrinter
}

// adminSwitches are the actions that take one id, which replaces the {} in their path.
var adminSwitches = map[string]adminCall{
	"show":             {path: "players/{}", print: printer(printDossier)},
	"remove-race":      {path: "races/{}/remove", body: map[string]any{}, done: "Removed every result of that race."},
	"restore-race":     {path: "races/{}/restore", body: map[string]any{}, done: "Restored every result of that race."},
	"ban":              {path: "players/{}/ban", body: map[string]any{"banned": true}, done: "Banned."},
	"unban":            {path: "players/{}/ban", body: map[string]any{"banned": false}, done: "No longer banned."},
	"off-boards":       {path: "players/{}/boards", body: map[string]any{"offBoards": true}, done: "Taken off the boards."},
	"on-boards":        {path: "players/{}/boards", body: map[string]any{"offBoards": false}, done: "No longer kept off the boards."},
	"free-name":        {path: "players/{}/free-name", body: map[string]any{}, done: "They can choose their name again."},
	"revert-name":      {path: "players/{}/free-name", body: map[string]any{"revert": true}, done: "They have their own name back."},
	"dismiss":          {path: "players/{}/reports", body: map[string]any{"dismissed": true}, done: "Dismissed their reports."},
	"reopen":           {path: "players/{}/reports", body: map[string]any{"dismissed": false}, done: "Reopened the reports that were dismissed last."},
	"add-moderator":    {path: "players/{}/moderator", body: map[string]any{"moderator": true}, done: "They are a moderator."},
	"remove-moderator": {path: "players/{}/moderator", body: map[string]any{"moderator": false}, done: "They are no longer a moderator."},
	"hide-cup":         {path: "cups/{}/hide", body: map[string]any{"hidden": true}, done: "Hidden."},
	"show-cup":         {path: "cups/{}/hide", body: map[string]any{"hidden": false}, done: "No longer hidden."},
}

// adminLists are the actions that take nothing.
var adminLists = map[string]adminCall{
	"reports":    {path: "reports", print: printer(printQueue)},
	"bans":       {path: "bans", print: printer(printPlayers)},
	"moderators": {path: "moderators", print: printer(printPlayers)},
	"summary":    {path: "summary", print: printer(printSummary)},
	"log":        {path: "log", print: printer(printLog)},
	"link":       {path: "links", body: map[string]any{}},
}

func parseAdminCall(operands []string) (adminCall, error) {
	if len(operands) > 0 {
		if call, ok := matchAdminCall(operands[0], operands[1:]); ok {
			return call, nil
		}
	}
	return adminCall{}, usageErrorf("admin needs one of these actions and its operands, not %q\n\n%s", strings.Join(operands, " "), adminUsage)
}

func matchAdminCall(action string, args []string) (adminCall, bool) {
	switch {
	case action == "find":
		return adminCall{path: "players?q=" + url.QueryEscape(strings.Join(args, " ")), print: printer(printPlayers)}, true
	case len(args) == 0:
		call, ok := adminLists[action]
		return call, ok
	case action == "remove-result":
		return resultCall("remove", "Removed that result.", args)
	case action == "restore-result":
		return resultCall("restore", "Restored that result.", args)
	case action == "rename":
		id, name := playerIn(args[0]), strings.Join(args[1:], " ")
		return adminCall{id: id, path: "players/" + id + "/rename", body: map[string]any{"name": name}, done: "Renamed."}, name != ""
	}
	call, ok := adminSwitches[action]
	call.id = idIn(args[0])
	if strings.HasPrefix(call.path, "players/") {
		call.id = playerIn(args[0])
	}
	call.path = strings.Replace(call.path, "{}", call.id, 1)
	return call, ok && len(args) == 1
}

// resultCall takes a race and a player, or one link that names both.
func resultCall(verb, done string, args []string) (adminCall, bool) {
	raceID, playerID := idIn(args[0]), racerIn(args[0])
	if len(args) > 1 {
		playerID = playerIn(args[1])
	}
	call := adminCall{id: raceID, path: "races/" + raceID + "/" + verb, body: map[string]any{"playerId": playerID}, done: done}
	return call, playerID != "" && len(args) <= 2
}

// idIn returns the id that text is, or that ends the link it is.
func idIn(text string) string {
	text, _, _ = strings.Cut(strings.TrimSpace(text), "?")
	text = strings.TrimRight(text, "/")
	return url.PathEscape(text[strings.LastIndexByte(text, '/')+1:])
}

// racerIn returns the player in a link to a run, or "".
func racerIn(text string) string {
	link, err := url.Parse(strings.TrimSpace(text))
	if err != nil {
		return ""
	}
	return url.PathEscape(link.Query().Get("player"))
}

// playerIn is idIn for a player, whom a link to one of their runs also names.
func playerIn(text string) string { return cmp.Or(racerIn(text), idIn(text)) }
