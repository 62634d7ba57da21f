package loadgen

import (
	"fmt"
	"io"
	"maps"
	"slices"
)

// Print writes the report for a person to read.
func (r *Report) Print(w io.Writer) {
	note := ""
	if r.Floor {
		note += ", a floor"
	}
	if r.Interrupted {
		note += ", interrupted"
	}
	fmt.Fprintf(w, "%s%s: %d sockets, %.0f moves a second for %g s\n\n", r.Site, note, r.Sockets, r.MovesPerSecond, r.Seconds)
	r.Rooms.print(w, "Rooms")
	if r.BigRoom != nil {
		r.BigRoom.print(w, "Big room")
	}
	if r.Start.BoardLate.Count > 0 {
		fmt.Fprintf(w, "%-10s first races began within %d ms\n", "Starts", r.Start.SpreadMs)
	}
	if r.Reconnect != nil {
		fmt.Fprintf(w, "%-10s %d of %d resumed\n", "Cut", r.Reconnect.Resumed.Count, r.Reconnect.Cut)
	}
	r.printLatencies(w)

	r.Server.print(w, "Server")
	r.Proxy.print(w, "Proxy")
	if r.Server != nil && r.Proxy != nil {
		both := Usage{r.Server.Cores + r.Proxy.Cores, r.Server.MicrosPerMove + r.Proxy.MicrosPerMove}
		both.print(w, "Both")
	}
	r.Redis.print(w, "Redis")
	r.Generator.print(w, "Generator")
	switch m := r.Memory; {
	case m == nil:
	case m.LoadedBytes <= m.IdleBytes:
		fmt.Fprintf(w, "%-10s unknown, since the server did not grow; measure a fresh one\n", "Memory")
	default:
		fmt.Fprintf(w, "%-10s %.1f KiB a socket: the server grew from %.0f to %.0f MiB\n",
			"Memory", m.BytesPerSocket/(1<<10), m.IdleBytes/(1<<20), m.LoadedBytes/(1<<20))
	}
	for _, what := range slices.Sorted(maps.Keys(r.Errors)) {
		fmt.Fprintf(w, "%-10s %d × %s\n", "Error", r.Errors[what], what)
	}
	for _, warning := range r.Warnings {
		fmt.Fprintf(w, "%-10s %s\n", "Warning", warning)
	}
}

func (r *Report) printLatencies(w io.Writer) {
	fmt.Fprintf(w, "\n%-28s %9s %9s %9s %10s\n", "Milliseconds", "p50", "p99", "max", "count")
	row := func(name string, l *Latency) {
		if l != nil && l.Count > 0 {
			fmt.Fprintf(w, "%-28s %9.2f %9.2f %9.2f %10d\n", name, l.P50, l.P99, l.Max, l.Count)
		}
	}
	row("Ack", &r.Rooms.Ack)
	row("Rival sees a move", &r.Rooms.RivalSees)
	if big := r.BigRoom; big != nil {
		row("Big room: ack", &big.Ack)
		row("Big room: rival sees", &big.RivalSees)
		row("Big room: watcher sees", &big.WatcherSees)
	}
	row("Leaderboard shows a result", r.Leaderboard)
	row("Board after the start", &r.Start.BoardLate)
	if r.Reconnect != nil {
		row("Resumed after the cut", &r.Reconnect.Resumed)
	}
	row("Generator's send lateness", &r.SendLateness)
	fmt.Fprintln(w)
}

func (r *Rooms) print(w io.Writer, name string) {
	fmt.Fprintf(w, "%-10s %d racers, %d of %d moves acknowledged, %.2f progress frames a move, %d races ended\n",
		name, r.Racers, r.Acknowledged, r.Moves, r.ProgressFramesPerMove, r.RacesEnded)
}

func (u *Usage) print(w io.Writer, name string) {
	if u != nil {
		fmt.Fprintf(w, "%-10s %.1f µs of CPU a move, %.0f%% of a core\n", name, u.MicrosPerMove, 100*u.Cores)
	}
}
