package faults

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

// This file works out a cup's table from its races' logs, by docs/players/cups.md.

// cupRow is a row of a cup's table, as the protocol spells it.
type cupRow struct {
	Player                          struct{ ID string }
	Place, Points, Clears, OutAfter int
	Rounds                          []cupCell

	time time.Duration
}

type cupCell struct {
	RaceID        string
	Place, Points int
}

// entrant is a run in a cup's round.
type entrant struct {
	*run
	race *race
}

func (e entrant) time() time.Duration { return e.lastAt.Sub(time.UnixMilli(e.race.StartsAt)) }

func (e entrant) beats(other entrant) bool {
	switch {
	case e.race == other.race:
		return e.Place < other.Place
	case e.BestLeft == 0 && other.BestLeft == 0:
		return e.time() < other.time()
	}
	return e.BestLeft < other.BestLeft
}

func countOf[T any](all []T, is func(T) bool) (n int) {
	for _, one := range all {
		if is(one) {
			n++
		}
	}
	return n
}

// checkCup checks that each round was raced once, and that the table is what the races make it.
func (a *auditor) checkCup(r *room, races []*race) {
	var view struct {
		Cup       cup
		Standings []cupRow
	}
	a.get("cups/"+r.cup.ID, &view)
	equal(a.t, "the state of cup "+r.cup.ID, view.Cup.State, "finished")

	rows := map[string]*cupRow{}
	enter := func(id string) *cupRow {
		if rows[id] == nil {
			rows[id] = &cupRow{Player: struct{ ID string }{id}, Rounds: make([]cupCell, r.cup.rounds)}
		}
		return rows[id]
	}
	for _, row := range view.Standings { // a log does not show someone who entered and never raced
		enter(row.Player.ID)
	}
	for i, field := range a.fields(r, races) {
		for _, e := range field {
			row, what := enter(e.PlayerID), fmt.Sprintf("cup %s, round %d, %s", r.cup.ID, i+1, e.PlayerID)
			equal(a.t, what+": an earlier race, and the round that put them out", []any{row.Rounds[i].RaceID, row.OutAfter}, []any{"", 0})
			row.add(i, e, field)
			a.tally["runs in cups"]++
		}
		if r.cup.knockout && len(field) > 0 {
			knockOut(rows, i, len(field))
		}
	}

	for _, got := range view.Standings {
		want := *rows[got.Player.ID]
		want.Place, want.time = 1, 0
		for _, other := range rows {
			if other.isAbove(rows[got.Player.ID]) {
				want.Place++
			}
		}
		equal(a.t, "a row of cup "+r.cup.ID, got, want)
	}
	equal(a.t, "the rows of cup "+r.cup.ID, len(view.Standings), len(rows))
}

// fields returns the runs in each round of a room's cup.
func (a *auditor) fields(r *room, races []*race) [][]entrant {
	fields, held := make([][]entrant, r.cup.rounds), make([]int, r.cup.rounds)
	for _, race := range races {
		if race.room != r {
			continue
		}
		var own struct{ Cup struct{ Round int } }
		for _, p := range r.players {
			if p.ID == race.runs[0].PlayerID {
				a.getAs(p, "races/"+race.RaceID, &own)
			}
		}
		i := own.Cup.Round - 1
		held[i]++
		for _, run := range present(race.runs) {
			fields[i] = append(fields[i], entrant{run, race})
			equal(a.t, "the deal of race "+race.RaceID+", against its round's", race.DealCode, fields[i][0].race.DealCode)
		}
	}
	if r.mode == "" && slices.Max(held) > 1 {
		a.t.Errorf("the rounds of live cup %s were begun %v times", r.cup.ID, held)
	}
	return fields
}

func (row *cupRow) add(round int, e entrant, field []entrant) {
	cell := cupCell{
		RaceID: e.race.RaceID,
		Place:  1 + countOf(field, func(other entrant) bool { return other.beats(e) }),
		Points: countOf(field, e.beats),
	}
	if e.State == "cleared" {
		cell.Points, row.Clears, row.time = cell.Points+1, row.Clears+1, row.time+e.time()
	}
	row.Rounds[round], row.Points = cell, row.Points+cell.Points
}

// knockOut puts out those who missed a round and the last third of its racers, but never a winner.
func knockOut(rows map[string]*cupRow, round, racers int) {
	for _, row := range rows {
		place := row.Rounds[round].Place
		if row.OutAfter == 0 && (place == 0 || place > 1 && place > racers-max(racers/3, 1)) {
			row.OutAfter = round + 1
		}
	}
}

func (row *cupRow) isAbove(other *cupRow) bool {
	const never = 99
	return cmp.Or(
		cmp.Compare(cmp.Or(row.OutAfter, never), cmp.Or(other.OutAfter, never)),
		cmp.Compare(row.Points, other.Points),
		cmp.Compare(row.Clears, other.Clears),
		cmp.Compare(other.time, row.time),
	) > 0
}
