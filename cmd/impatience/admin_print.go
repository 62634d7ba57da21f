package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/wire"
)

// adminPrinter writes one of the server's answers for a person, and returns how many rows it had.
type adminPrinter func(w io.Writer, site string, answer []byte) (rows int, err error)

// list prints a call's pages, up to the limit.
func (c adminClient) list(ctx context.Context, call adminCall, std streams) error {
	out, separator := std.out, "?"
	if c.json {
		out = io.Discard
	}
	if strings.Contains(call.path, "?") {
		separator = "&"
	}
	for printed, cursor := 0, ""; ; {
		answer, err := c.send(ctx, fmt.Sprintf("%s%slimit=%d&cursor=%s", call.path, separator, c.limit-printed, cursor), nil)
		if err != nil {
			return err
		}
		if c.json {
			fmt.Fprintf(std.out, "%s", answer)
		}
		rows, err := call.print(out, c.site, answer)
		if err != nil {
			return fmt.Errorf("read the answer from %s: %w", c.site, err)
		}
		var page struct{ NextCursor string }
		_ = json.Unmarshal(answer, &page) // the printer has just read it
		printed, cursor = printed+rows, page.NextCursor
		switch {
		case cursor == "" && printed == 0:
			fmt.Fprintln(std.err, "There are none.")
			return nil
		case cursor == "":
			return nil
		case printed >= c.limit:
			fmt.Fprintln(std.err, "There may be more: raise --limit.")
			return nil
		}
	}
}

// printer makes an adminPrinter of a function that prints a decoded answer.
func printer[T any](write func(w io.Writer, site string, answer T) (rows int)) adminPrinter {
	return func(w io.Writer, site string, answer []byte) (int, error) {
		var decoded T
		if err := json.Unmarshal(answer, &decoded); err != nil {
			return 0, err
		}
		return write(w, site, decoded), nil
	}
}

func printPlayers(w io.Writer, _ string, page struct{ Players []wire.Account }) int {
	for _, a := range page.Players {
		printAccount(w, a)
	}
	return len(page.Players)
}

func printQueue(w io.Writer, site string, page struct{ Reports []wire.Case }) int {
	for _, c := range page.Reports {
		printDossier(w, site, wire.Dossier{Account: c.Account, Reports: c.Items})
	}
	return len(page.Reports)
}

func printDossier(w io.Writer, site string, d wire.Dossier) int {
	printAccount(w, d.Account)
	if d.Evidence != "" {
		fmt.Fprintf(w, "  %s\n", d.Evidence)
	}
	for _, r := range d.Reports {
		state := ""
		if r.Dismissed {
			state = " (dismissed)"
		}
		fmt.Fprintf(w, "  %s  %s, from %s%s\n", timeOf(r.At), r.Reason, nameOr(r.By, "the server"), state)
		if r.Name != d.Player.Name {
			fmt.Fprintf(w, "    then called %q\n", r.Name)
		}
		if r.Quote != nil {
			fmt.Fprintf(w, "    said %q\n", *r.Quote)
		}
		if r.Text != "" {
			fmt.Fprintf(w, "    %s\n", r.Text)
		}
		for _, raceID := range r.RaceIDs {
			fmt.Fprintf(w, "    %s/races/%s?player=%s\n", site, raceID, d.Player.ID)
		}
	}
	return 1
}

func printAccount(w io.Writer, a wire.Account) {
	fmt.Fprintf(w, "%s  %q", a.Player.ID, a.Player.Name)
	for _, mark := range []struct {
		set  bool
		text string
	}{{a.Moderator, "moderator"}, {a.Banned, "banned"}, {a.OffBoards, "off the boards"}, {a.NameLocked, "name locked"}} {
		if mark.set {
			fmt.Fprintf(w, ", %s", mark.text)
		}
	}
	if a.FormerName != nil {
		fmt.Fprintf(w, ", was %q", *a.FormerName)
	}
	fmt.Fprintln(w)
}

func printLog(w io.Writer, _ string, page struct{ Entries []wire.LogEntry }) int {
	for _, e := range page.Entries {
		fmt.Fprintf(w, "%s  %s: %s", timeOf(e.At), nameOr(e.By, "the operator"), strings.ReplaceAll(e.Action, "_", " "))
		if e.Player != nil {
			fmt.Fprintf(w, " %q %s", e.Player.Name, e.Player.ID)
		} else if e.RaceID != nil {
			fmt.Fprint(w, " of everyone")
		}
		if e.RaceID != nil {
			fmt.Fprintf(w, " in race %s", *e.RaceID)
		}
		if e.CupID != nil {
			fmt.Fprintf(w, " %s", *e.CupID)
		}
		fmt.Fprintln(w)
	}
	return len(page.Entries)
}

func printSummary(w io.Writer, _ string, n wire.Summary) int {
	fmt.Fprintf(w, "Players:          %d\nOnline:           %d\nRaces under way:  %d\nReported:         %d\nBans:             %d\nModerators:       %d\n",
		n.Players, n.Online, n.RacesUnderWay, n.Reports, n.Bans, n.Moderators)
	if n.Backup != nil {
		fmt.Fprintf(w, "Last backup:      %s\n", describeBackup(*n.Backup))
	}
	return 1
}

func describeBackup(b wire.Backup) string {
	text := "none yet"
	if b.Last != nil {
		text = fmt.Sprintf("%v ago, %d bytes", time.Duration(b.Last.AgeS)*time.Second, b.Last.Bytes)
	}
	if b.Overdue {
		text += "; overdue"
	}
	if b.Failure != nil {
		text += fmt.Sprintf("; the latest attempt failed: %q", *b.Failure)
	}
	return text
}

func nameOr(p *player.Player, nobody string) string {
	if p == nil {
		return nobody
	}
	return fmt.Sprintf("%q", p.Name)
}

func timeOf(unixMilli int64) string { return time.UnixMilli(unixMilli).Format("2006-01-02 15:04 MST") }
