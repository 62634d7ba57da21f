import assert from "node:assert/strict";
import { test } from "node:test";
import { summarise } from "../web/js/home/room-summary.js";

const person = { role: "racer", bot: false };
const room = (more) =>
  summarise({ game: "exit", difficulty: "easy", phase: "lobby", members: [person, person], ...more });

test("a listed room is called casual or rated as the filter would have it", () => {
  const casualRace = { phase: "racing", race: { rated: false, racers: [person] } };
  for (const [state, whenRated] of [
    [{}, "Rated"],
    [{ members: [person] }, "Rated once two people race"],
    [{ members: [person, { role: "racer", bot: true }], ...casualRace }, "Rated once two people race"],
    [{ dealCode: "exit-7K3M9QX2AB10" }, "Rated after this deal"],
  ]) {
    const stakes = (rated) =>
      room({ ...state, rated })
        .details.split(" · ")
        .at(-1);
    assert.deepEqual([stakes(true), stakes(false)], [whenRated, "Casual"]);
  }
});

test("a room is mine if I have a seat in it", () => {
  const members = [
    { ...person, playerId: "ann" },
    { role: "watcher", playerId: "bo" },
  ];
  const mine = (me) => summarise({ game: "exit", difficulty: "easy", members }, me).mine;
  assert.deepEqual(["ann", "bo", null].map(mine), [true, false, false]);
});

test("only a room that the Racing filter finds is called racing", () => {
  const states = ["lobby", "countdown", "racing", "results"].map((phase) => room({ phase }).state);
  assert.deepEqual(states, ["Waiting", "Starting", "Racing", "Waiting"]);
});
