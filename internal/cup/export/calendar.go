package export

import (
	"fmt"
	"time"

	ics "github.com/arran4/golang-ical"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
)

// Calendar returns an iCalendar file with one event, for the cup at link. Its times are in UTC, which every
// calendar reads alike. A later file for the same cup replaces the event, so a new start or a cancellation shows.
// The site's name, if it has one, is the event's place.
func Calendar(cup wire.Cup, siteName, link string, now time.Time) ([]byte, error) {
	if cup.StartsAt == nil {
		return nil, refusal.New(refusal.WrongPhase, "This cup starts when its host says, so it has no date for a calendar.")
	}
	calendar := ics.NewCalendarFor("Impatience")
	calendar.SetMethod(ics.MethodPublish)
	event := calendar.AddEvent("impatience-cup-" + cup.ID)
	event.SetDtStampTime(now)
	event.SetSequence(int(now.Sub(time.UnixMilli(cup.CreatedAt)) / time.Second))
	event.SetStartAt(time.UnixMilli(*cup.StartsAt))
	event.SetEndAt(latestEnd(cup))
	event.SetSummary(cup.Title)
	event.SetURL(link)
	if siteName != "" {
		event.SetLocation(siteName)
	}
	description := link
	if cup.Description != nil {
		description = fmt.Sprintf("%s\n\n%s", *cup.Description, link)
	}
	event.SetDescription(description)
	status := ics.ObjectStatusConfirmed
	if cup.State == "cancelled" {
		status = ics.ObjectStatusCancelled
	}
	event.SetStatus(status)
	if cup.EndsAt != nil {
		event.SetTimeTransparency(ics.TransparencyTransparent) // an any-time cup does not make anyone busy
	}
	return []byte(calendar.Serialize(ics.WithNewLineWindows)), nil
}

// latestEnd returns when a cup ends if every round goes to its time limit.
func latestEnd(cup wire.Cup) time.Time {
	start := time.UnixMilli(*cup.StartsAt)
	if cup.EndsAt != nil {
		return time.UnixMilli(max(*cup.EndsAt, start.Add(time.Second).UnixMilli()))
	}
	rounds := len(cup.Rounds)
	return start.Add(time.Duration(rounds*cup.TimeLimitS+(rounds-1)*cup.BreakS) * time.Second)
}
