import assert from "node:assert/strict";
import { becomes, hidden, shown } from "./support/expect.js";
import { scenario } from "./support/scenario.js";

scenario("a double click on Play now takes one seat, and races marked bots to a result", async (world) => {
  const me = await world.stranger(await world.node());
  await me.open("/");

  // A slow link: no answer arrives until both clicks have landed.
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await me.page.route("**/api/v1/**", (route) =>
    route.request().method() === "POST" ? released.then(() => route.continue()) : route.continue(),
  );
  await me.button("Play now").dblclick();
  release();

  const { line } = await me.dealt();
  const { player } = await me.api("GET", "/me");
  const { rooms } = await me.api("GET", "/rooms");
  const people = rooms.map(({ members }) => members.filter(({ bot }) => !bot).map((m) => m.playerId));
  assert.deepEqual(people, [[player.id]]);

  const bots = me.room.race.racers.filter(({ bot }) => bot).map(({ name }) => name);
  assert.ok(bots.length > 0);
  await becomes(async () => Object.fromEntries((await me.lanes()).map(({ name, mark }) => [name, mark])), {
    [player.name]: "you",
    ...Object.fromEntries(bots.map((name) => [name, "bot"])),
  });

  await me.play(line);
  await me.press("Skip to results");
  await shown(me.results);
  const standings = await me.standings();
  const marked = standings.filter(({ bot }) => bot).map(({ name }) => name);
  assert.deepEqual(marked.sort(), bots.sort());
  const [mine, ...others] = standings.filter(({ bot }) => !bot);
  assert.deepEqual([mine.name, mine.mine, mine.moves, others], [player.name, true, 26, []]);
  assert.match(mine.result, /^\d:\d\d\.\d\d$/);

  // Bots that tie share a step of the podium, and its one badge.
  const botSteps = new Set(standings.filter(({ bot, place }) => bot && place <= 3).map(({ place }) => place));
  assert.equal(await me.results.getByText("Bot", { exact: true }).count(), botSteps.size);
  await shown(me.text("Casual until two people race"));
  await hidden(me.button(/^Start/));
  await me.press("Rematch");
  await me.dealt();
});
