// A race between a strong player and a weak one.
import assert from "node:assert/strict";
import { PHONE } from "./support/browser.js";
import { says, shown } from "./support/expect.js";
import { gather, sendClear, startRace } from "./support/race.js";
import { scenario } from "./support/scenario.js";

const resultsOf = async (player) => (await player.standings()).map(({ name, result }) => `${name} ${result}`);

scenario("a slow racer finishes under a long window, after a short one has closed", async (world) => {
  const [one, two] = await world.twoNodes();
  const long = [await world.player(one, "Ann"), await world.player(two, "Bo", PHONE)];
  const short = [await world.player(one, "Cy"), await world.player(two, "Di")];
  const [[ann, bo], [cy, di]] = [long, short];
  await Promise.all([gather(long), gather(short, { finishWindowS: 10 })]);
  await ann.press("Settings");
  await ann.role("combobox", "Time to finish after the first clear").selectOption("3 min");
  await ann.press("Save");
  await shown(bo.text("3 min to finish after the first clear"));

  const [deal, other] = await Promise.all([startRace(long), startRace(short)]);
  await sendClear(ann, deal);
  await sendClear(cy, other);
  await says(bo.table.getByRole("timer"), /^[23]:\d\d\s+remaining/);
  await bo.play(deal.line.slice(0, 2));
  assert.match((await resultsOf(di))[1], /^Di 26 pairs left Out of time/);

  await sendClear(bo, deal, 2);
  assert.match((await resultsOf(bo)).join(), /^Ann \d:\d\d\.\d\d,Bo \d:\d\d\.\d\d$/);
  const [fast, slow] = bo.frames.last("result").standings;
  assert.ok(slow.timeMs - fast.timeMs > 10_000);
});

scenario("a racer with a later start waits for their cards, and can still win", async (world) => {
  const [one, two] = await world.twoNodes();
  const [ann, bo] = [await world.player(one, "Ann", PHONE), await world.player(two, "Bo")];
  await gather([ann, bo]);
  await ann.press("Later starts");
  await ann.role("combobox", "Start for Ann").selectOption("+5 s");
  await ann.press("Done");
  await says(bo.seats.first(), /Starts 5 s later/);
  await ann.press("Start race");

  const deal = await ann.dealt();
  const dealtAfterMs = Date.now() - ann.room.race.startsAt;
  assert.ok(dealtAfterMs >= 5000, `dealt after ${dealtAfterMs} ms`);
  await bo.dealt();
  await sendClear(ann, deal);
  await bo.resign();
  await shown(ann.heading("You win!"));
  assert.match((await resultsOf(bo))[0], /^Ann .* Later start$/);
  await says(bo.role("group", "All racers"), /Ann: Started 5 s later\./);
  await ann.press(ann.link("Review"));
  await says(ann.role("region", "Replay"), /Waited 5 s for these cards/);
});
