import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import { PHONE } from "./support/browser.js";
import { startRace } from "./support/race.js";
import { scenario } from "./support/scenario.js";
import { eventually } from "./support/wait.js";

const RACERS = 100;
const LEADERS = 3;

scenario("with 100 racers the track shows the leaders and my neighbours, and fits a phone", async (world) => {
  const me = await world.player(await world.node({ flags: ["--message-rate", "300"] }), "Ann", PHONE);
  await me.host({ seats: RACERS });
  await me.send(...Array(RACERS - 1).fill({ type: "add_bot", level: "expert" }));
  await me.frames.first("room", ({ room }) => room.members.length === RACERS);
  const { line } = await startRace([me]);
  assert.equal(me.room.race.racers.length, RACERS);

  // Standing still drops me too far back to be shown as a leader.
  const lanes = await eventually(async () => {
    const shown = await me.lanes();
    assert.ok(shown.find(({ mark }) => mark === "you").place > 20);
    return shown;
  });
  const mine = lanes.findIndex(({ mark }) => mark === "you");
  assert.ok(mine > LEADERS, "the racer just ahead of me has no lane");
  assert.ok(mine < lanes.length - 1 || lanes[mine].place === RACERS, "the racer just behind me has no lane");
  // The field never stops, so the lanes are held against every state that it has been in.
  await eventually(() =>
    assert.ok(
      placesOverTime(me).some((places) => depicts(lanes, places)),
      `the field never stood like this: ${JSON.stringify(lanes)}`,
    ),
  );

  assert.deepEqual(await me.overflow(), { x: 0, y: 0 });
  assert.deepEqual(await me.cutOff(), []);
  assert.deepEqual(await me.page.locator(".lane .racer-place").evaluateAll(overflowing), []);
  await me.play(line.slice(0, 1));
  await me.stored(1);
});

const overflowing = (parts) =>
  parts.filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.textContent);

/** Every racer's place by name, after each `progress` frame. */
function placesOverTime({ room, frames }) {
  const best = new Map();
  return frames.all("progress").map(({ racers }) => {
    for (const { playerId, bestLeft } of racers) best.set(playerId, bestLeft);
    const placeOf = (id) => 1 + [...best.values()].filter((left) => left < best.get(id)).length;
    return new Map(room.race.racers.map(({ playerId, name }) => [name, placeOf(playerId)]));
  });
}

/** Whether the lanes are the head of the field and then one unbroken stretch of it. */
function depicts(lanes, places) {
  const field = [...places.values()].sort((a, b) => a - b);
  const shown = lanes.map(({ place }) => place);
  const near = shown.slice(LEADERS);
  return (
    lanes.every(({ name, place }) => places.get(name) === place) &&
    isDeepStrictEqual(shown.slice(0, LEADERS), field.slice(0, LEADERS)) &&
    field.some((_, from) => isDeepStrictEqual(near, field.slice(from, from + near.length)))
  );
}
