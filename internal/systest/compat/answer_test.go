package compat

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"
)

// recording is what a site answered when the release that stored it opened it again.
type recording struct {
	At      time.Time `json:"at"`
	Cast    cast      `json:"cast"`
	Answers []answer  `json:"answers"`
	// NextDaily is what dailyDeal gives.
	NextDaily string `json:"nextDaily"`
}

// question is a request, or a visit to a room to hear one type of message.
type question struct {
	As     guest  `json:"as,omitzero"`
	Method string `json:"method,omitzero"`
	Path   string `json:"path,omitzero"`
	Body   object `json:"body,omitzero"`
	Room   string `json:"room,omitzero"`
	Hear   string `json:"hear,omitzero"`
	// Lasting marks a question whose answer no passing of time changes.
	Lasting bool `json:"lasting,omitzero"`
}

type answer struct {
	question
	Status int `json:"status,omitzero"`
	Value  any `json:"value"`
}

func (q question) String() string {
	if q.Room != "" {
		return fmt.Sprintf("the %s in room %s", q.Hear, q.Room)
	}
	return q.Method + " " + q.Path
}

func (s *site) ask(q question) answer {
	s.t.Helper()
	a := answer{question: q}
	if q.Room != "" {
		a.Value = s.connect(q.As, q.Room, "").await(q.Hear)
	} else {
		a.Status, a.Value = s.request(q.As, q.Method, q.Path, q.Body)
	}
	return a
}

// dailyDeal returns the code of today's deal of Nestor. No story deals it, so it
// comes from the stored secret.
func (s *site) dailyDeal(as guest) string {
	s.t.Helper()
	c := s.attempt(as, "daily/nestor", "nestor")
	c.do("resign")
	return at[string](c.result(), "dealCode")
}

// confirm asks a recorded question again.
func (s *site) confirm(want answer) {
	s.t.Helper()
	if got := s.ask(want.question); got.Status != want.Status {
		s.t.Errorf("%v: status %d, want %d: %.300v", want.question, got.Status, want.Status, got.Value)
	} else {
		holds(s.t, want.String(), got.Value, want.Value)
	}
}

// holds checks that decoded JSON has all that want has. Its objects may have more fields.
func holds(t *testing.T, what string, got, want any) {
	t.Helper()
	if difference := differ(got, want); difference != "" {
		t.Errorf("%s: %s", what, difference)
	}
}

// differ describes the first thing in want that got lacks, or returns "".
func differ(got, want any) string {
	switch want := want.(type) {
	case object:
		got, ok := got.(object)
		if !ok {
			break
		}
		for _, key := range slices.Sorted(maps.Keys(want)) {
			if _, present := got[key]; !present {
				return "." + key + " is missing"
			}
			if d := differ(got[key], want[key]); d != "" {
				return "." + key + d
			}
		}
		return ""
	case []any:
		got, ok := got.([]any)
		if !ok {
			break
		}
		if len(got) != len(want) {
			return fmt.Sprintf(" has %d elements, want %d", len(got), len(want))
		}
		for i := range want {
			if d := differ(got[i], want[i]); d != "" {
				return fmt.Sprintf("[%d]%s", i, d)
			}
		}
		return ""
	default:
		if got == want {
			return ""
		}
	}
	return fmt.Sprintf(" is %v, want %v", got, want)
}
