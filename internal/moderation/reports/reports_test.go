package reports_test

import (
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/impatience-race/impatience/internal/moderation/reports"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/store/testbed"
	"github.com/impatience-race/impatience/internal/telemetry"
)

type queue struct {
	*reports.Queue
	t *testing.T
}

func withQueue(t *testing.T, test func(queue)) {
	t.Helper()
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		test(queue{reports.NewQueue(testbed.Embedded(t), telemetry.New(slog.New(slog.DiscardHandler))), t})
	})
}

func (q queue) check(err error) {
	q.t.Helper()
	if err != nil {
		q.t.Fatal(err)
	}
}

func (q queue) report(by, about, text string) error {
	time.Sleep(time.Second)
	return q.Add(q.t.Context(), about, reports.Report{Reason: reports.Chat, ByID: by, Text: text})
}

func (q queue) flag(text string, raceIDs ...string) {
	q.t.Helper()
	q.check(q.Flag(q.t.Context(), "cheat", reports.Report{Reason: reports.Cheating, Text: text, RaceIDs: raceIDs}))
}

// shows checks the queue against text such as "bo: later, earlier; cy: only".
func (q queue) shows(want string) {
	q.t.Helper()
	cases, size, err := q.Cases(q.t.Context(), 0, 50)
	q.check(err)
	var rows []string
	for _, c := range cases {
		var texts []string
		for _, r := range c.Reports {
			texts = append(texts, r.Text)
		}
		rows = append(rows, c.PlayerID+": "+strings.Join(texts, ", "))
	}
	if got := strings.Join(rows, "; "); got != want || size != len(rows) {
		q.t.Fatalf("the queue of %d is %q, want %q", size, got, want)
	}
}

func (q queue) refuses(err error, cause string) {
	q.t.Helper()
	if refusal.CodeOf(err) != refusal.RateLimited || !strings.Contains(err.Error(), cause) {
		q.t.Fatalf("got %v, want a refusal with %q", err, cause)
	}
}

func TestReportsAreGroupedAndADismissalCanBeUndone(t *testing.T) {
	withQueue(t, func(q queue) {
		ctx := q.t.Context()
		for _, r := range [][3]string{{"ann", "bo", "a"}, {"ann", "cy", "b"}, {"di", "bo", "c"}, {"ann", "bo", "a"}} {
			q.check(q.report(r[0], r[1], r[2]))
		}
		q.shows("bo: c, a; cy: b")
		q.check(q.Dismiss(ctx, "bo"))
		q.check(q.report("ann", "bo", "a"))
		q.shows("cy: b")
		q.check(q.report("ann", "bo", "d"))
		for range 2 {
			q.check(q.Dismiss(ctx, "bo"))
		}
		for range 2 {
			q.check(q.Reopen(ctx, "bo"))
			q.shows("bo: d; cy: b")
		}
	})
}

func TestAFlagReturnsOnlyWithNewEvidence(t *testing.T) {
	withQueue(t, func(q queue) {
		q.flag("first", "1", "2")
		q.flag("second", "2", "3")
		q.shows("cheat: second")
		q.check(q.Dismiss(q.t.Context(), "cheat"))
		q.flag("third", "3", "4")
		q.shows("")
		q.flag("fourth", "4", "5")
		q.shows("cheat: fourth")
	})
}

func TestEachLimitNamesItself(t *testing.T) {
	withQueue(t, func(q queue) {
		for i := range 5 {
			q.check(q.report("ann", "bo", fmt.Sprint(i)))
			q.check(q.report("ann", "cy", fmt.Sprint(i)))
		}
		q.refuses(q.report("ann", "bo", "more"), "You have 5 reports")
		q.refuses(q.report("ann", "di", ""), "10 an hour")
		q.check(q.report("ann", "bo", "0")) // a repeat costs nothing
		time.Sleep(time.Hour)
		q.check(q.report("ann", "di", ""))

		for i := range 25 {
			q.check(q.report(fmt.Sprint("guest-", i), "bo", ""))
		}
		q.refuses(q.report("ed", "bo", ""), "has 30 reports")
	})
}

func TestADeletionTakesReportsByAndAboutThePlayer(t *testing.T) {
	withQueue(t, func(q queue) {
		for _, r := range [][3]string{{"ann", "bo", "a"}, {"ann", "cy", "b"}, {"di", "bo", "c"}, {"bo", "ann", "d"}} {
			q.check(q.report(r[0], r[1], r[2]))
		}
		for range 2 {
			q.check(q.Forget(q.t.Context(), "ann"))
			q.shows("bo: c")
		}
		if made, err := q.By(q.t.Context(), "bo"); err != nil || len(made) > 0 {
			q.t.Errorf("Bo's report is still kept: %v, %v", made, err)
		}
	})
}

func TestAFullQueueTakesOnlyFlagsAndMoreAboutThoseInIt(t *testing.T) {
	withQueue(t, func(q queue) {
		ctx := q.t.Context()
		var fill errgroup.Group
		for i := range 1000 {
			fill.Go(func() error { return q.Flag(ctx, fmt.Sprint("player ", i), reports.Report{Reason: reports.Cheating}) })
		}
		q.check(fill.Wait())
		if err := q.report("ann", "bo", "rude"); refusal.CodeOf(err) != refusal.RateLimited || !strings.Contains(err.Error(), "1000 players") {
			q.t.Errorf("a report of one more player gives %v, want a refusal that names the limit", err)
		}
		q.check(q.report("ann", "player 0", "rude"))
		q.flag("too good")
		if size, err := q.Len(ctx); size != 1001 {
			q.t.Errorf("the queue has %d players (%v), want 1001", size, err)
		}
		q.check(q.Dismiss(ctx, "cheat"))
		q.check(q.Dismiss(ctx, "player 1"))
		q.check(q.report("ann", "bo", "rude"))
	})
}
