import assert from "node:assert/strict";
import { PHONE } from "./support/browser.js";
import { becomes, hidden, says, shown } from "./support/expect.js";
import { gather, pilesAfter, startRace } from "./support/race.js";
import { scenario } from "./support/scenario.js";

scenario("a second tab takes over, and the first can take play back", async (world) => {
  const [near, far] = await world.twoNodes();
  const first = await world.player(near, "Ann");
  const code = await gather([first]);
  const deal = await startRace([first]);
  await first.play(deal.line.slice(0, 2));
  await first.stored(2);

  const second = await world.secondTab(first, far);
  await second.enter(code);
  await shown(first.heading(/moved to another tab/));
  await becomes(() => second.piles(), pilesAfter(deal, 2));
  await second.play(deal.line.slice(2, 4));
  await second.stored(4);
  assert.equal(await second.takeBackButton.count(), 0, "the first tab took play back unasked");

  await first.press(first.takeBackButton);
  await shown(second.takeBackButton);
  await hidden(first.takeBackButton);
  await becomes(() => first.piles(), pilesAfter(deal, 4));
  await first.play(deal.line.slice(4, 5));
  await first.stored(5);
  assert.ok(await second.takeBackButton.isVisible(), "the second tab took play back unasked");
});

const STORES = {
  Redis: async (world) => world.node({ redis: await world.redis() }),
  "the embedded store": (world) => world.node(),
};

for (const [store, startNode] of Object.entries(STORES)) {
  scenario(`a race on ${store} goes on after the server is killed`, async (world) => {
    const node = await startNode(world);
    const ann = await world.player(node, "Ann");
    const bo = await world.player(node, "Bo", PHONE);
    await gather([ann, bo]);
    const deal = await startRace([ann, bo]);
    const { endsAt } = ann.room.race;
    await Promise.all([ann.play(deal.line.slice(0, 5)), bo.play(deal.line.slice(0, 2))]);
    await Promise.all([ann.stored(5), bo.stored(2)]);

    for (const player of [ann, bo]) player.expectOutage();
    await node.stop("SIGKILL");
    for (const player of [ann, bo]) await says(player.connection, /Reconnecting/);
    await ann.play(deal.line.slice(5, 6));
    await says(ann.connection, /1 move waiting/);
    for (const player of [ann, bo]) player.frames.forget();
    await node.start();

    // A client sends again whatever the server lacks, so only the first board shows what the store kept.
    for (const [player, acknowledged] of [
      [ann, 5],
      [bo, 2],
    ]) {
      const { raceId, seq, piles } = await player.frames.first("board");
      assert.deepEqual([raceId, seq, piles], [deal.raceId, acknowledged, pilesAfter(deal, acknowledged)]);
      assert.equal(player.room.race.endsAt, endsAt);
      await hidden(player.connection);
    }
    await bo.play(deal.line.slice(2, 3));
    for (const player of [ann, bo]) await becomes(() => player.pairsLeftOnTrack(), { Ann: 20, Bo: 23 });

    await Promise.all([ann.resign(), bo.resign()]);
    const rows = (await bo.standings()).map(({ name, result, moves }) => [name, result, moves]);
    assert.deepEqual(rows, [
      ["Ann", "20 pairs left Resigned", 7],
      ["Bo", "23 pairs left Resigned", 4],
    ]);
  });
}
