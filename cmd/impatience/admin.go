package main

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

const adminUsage = `Usage:
  impatience admin remove-result RACE PLAYER   take a racer's result out of statistics and boards, for good
  impatience admin remove-race RACE            the same for everyone in the race
  impatience admin ban PLAYER                  stop a player from playing, and take them off the boards
  impatience admin unban PLAYER
  impatience admin rename PLAYER NAME

RACE and PLAYER are ids, or the links to their pages; a board's link to a time
names both. The server must be running with an admin token; give the same one
here, best in IMPATIENCE_ADMIN_TOKEN.`

const basicAuthAdvice = "the admin token needs the Authorization header for itself. " +
	"Run this on the server's own machine, or let /api/v1/admin/ through the proxy"

// adminCall is a request to the server, and what to say if it succeeds.
type adminCall struct {
	id   string // of the race or player that it acts on
	path string
	body map[string]any
	done string
}

func parseAdminCall(operands []string) (adminCall, error) {
	if len(operands) >= 2 {
		id, rest := idIn(operands[1]), operands[2:]
		action := operands[0]
		if link, err := url.Parse(operands[1]); err == nil && action == "remove-result" && len(rest) == 0 {
			rest = link.Query()["player"]
		}
		switch {
		case action == "remove-race" && len(rest) == 0:
			return adminCall{id, "races/" + id + "/remove", map[string]any{}, "Removed every result of that race."}, nil
		case action == "remove-result" && len(rest) == 1 && idIn(rest[0]) != "":
			return adminCall{id, "races/" + id + "/remove", map[string]any{"playerId": idIn(rest[0])}, "Removed that result."}, nil
		case action == "ban" && len(rest) == 0:
			return adminCall{id, "players/" + id + "/ban", map[string]any{"banned": true}, "Banned."}, nil
		case action == "unban" && len(rest) == 0:
			return adminCall{id, "players/" + id + "/ban", map[string]any{"banned": false}, "No longer banned."}, nil
		case action == "rename" && len(rest) > 0:
			return adminCall{id, "players/" + id + "/rename", map[string]any{"name": strings.Join(rest, " ")}, "Renamed."}, nil
		}
	}
	return adminCall{}, usageErrorf("admin needs one of these actions and its operands, not %q\n\n%s", strings.Join(operands, " "), adminUsage)
}

// idIn returns the id that text is, or that ends the link it is.
func idIn(text string) string {
	text, _, _ = strings.Cut(text, "?")
	text = strings.TrimRight(text, "/")
	return url.PathEscape(text[strings.LastIndexByte(text, '/')+1:])
}

func runAdmin(ctx context.Context, args []string, std streams) error {
	flags := flag.NewFlagSet("admin", flag.ContinueOnError)
	addr := flags.String("addr", defaultAddr(), "the server on this machine listens on `HOST:PORT`")
	site := flags.String("url", "", "reach the server at `URL` instead")
	token := flags.String("admin-token", "", "the server's admin `TOKEN`")
	operands, err := parseFlags(flags, adminUsage, args, std)
	if err != nil {
		return err
	}
	if err := fillFromEnvironment(flags); err != nil {
		return err
	}
	call, err := parseAdminCall(operands)
	if err != nil {
		return err
	}
	if uuid.Validate(call.id) != nil {
		return usageErrorf("%q is not an id or a link: names are not unique, so give the link to the player's or the race's page", operands[1])
	}
	if *token == "" {
		return usageErrorf("set IMPATIENCE_ADMIN_TOKEN, or --admin-token, to the server's admin token")
	}
	if *site == "" {
		if *site, err = localURL(*addr); err != nil {
			return err
		}
	}
	if err := call.send(ctx, strings.TrimRight(*site, "/"), *token); err != nil {
		return err
	}
	fmt.Fprintln(std.out, call.done)
	return nil
}

func (c adminCall) send(ctx context.Context, site, token string) error {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	body, err := json.Marshal(c.body)
	if err != nil {
		return err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, site+"/api/v1/admin/"+c.path, bytes.NewReader(body))
	if err != nil {
		return usageError{err}
	}
	if req.URL.User != nil {
		return usageErrorf("--url cannot hold a login: %s", basicAuthAdvice)
	}
	req.Header.Set("Authorization", "Bearer "+token)
	req.Close = true
	resp, err := http.DefaultTransport.RoundTrip(req)
	if err != nil {
		return fmt.Errorf("no server answers at %s; name it with --url: %w", site, err)
	}
	defer resp.Body.Close()
	if resp.StatusCode == http.StatusNoContent {
		return nil
	}
	if strings.HasPrefix(strings.ToLower(resp.Header.Get("WWW-Authenticate")), "basic") {
		return fmt.Errorf("a proxy at %s asks for a password: %s", site, basicAuthAdvice)
	}
	var failure struct{ Error *refusal.Error }
	if json.NewDecoder(resp.Body).Decode(&failure) != nil || failure.Error == nil {
		return fmt.Errorf("%s answered %s", site, resp.Status)
	}
	return failure.Error
}
