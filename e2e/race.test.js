import assert from "node:assert/strict";
import { DESKTOP, PHONE } from "./support/browser.js";
import { becomes, hidden, shown } from "./support/expect.js";
import { dealtToAll, gather, pilesAfter, startRace } from "./support/race.js";
import { scenario } from "./support/scenario.js";

const SET_UPS = [
  ["fourteen", "Fourteen Out", "the embedded store", async (world) => Array(2).fill(await world.node())],
  ["exit", "Exit", "two nodes sharing Redis", (world) => world.twoNodes()],
];

for (const [game, gameName, setUp, startNodes] of SET_UPS) {
  scenario(`friends race ${gameName} on ${setUp}, through a reload to a rematch`, async (world) => {
    const [annsNode, bosNode] = await startNodes(world);
    const ann = await world.stranger(annsNode);
    const bo = await world.stranger(bosNode, PHONE);

    await ann.open("/");
    await ann.chooseGame(gameName);
    await ann.rename("Ann");
    await ann.press("Race friends");
    await bo.open(await ann.inviteLink());
    await bo.rename("Bo");
    for (const player of [ann, bo]) await becomes(() => player.seatedNames(), ["Ann", "Bo"]);

    await ann.press("Ready");
    await shown(bo.text("Ann is ready. Are you?"));
    assert.equal(bo.room.phase, "lobby");
    await bo.press("Ready");
    const deal = await dealtToAll([ann, bo]);
    assert.equal(ann.room.race.game, game);

    await Promise.all([ann.play(deal.line.slice(0, 3)), bo.play(deal.line.slice(0, 7))]);
    await bo.stored(7);
    await bo.reload();
    await becomes(() => bo.piles(), pilesAfter(deal, 7));
    for (const player of [ann, bo]) await becomes(() => player.pairsLeftOnTrack(), { Ann: 23, Bo: 19 });

    // The first clear starts the closing timer, so both come to the last pair before either takes it.
    await Promise.all([ann.play(deal.line.slice(3, -1)), bo.play(deal.line.slice(7, -1))]);
    await bo.play(deal.line.slice(-1));
    await bo.stored(26);
    await ann.play(deal.line.slice(-1));

    await shown(bo.heading("You win!"));
    await shown(ann.heading("Bo wins"));
    const [first, second] = (await ann.frames.first("result")).standings.map(({ timeMs }) => clock(timeMs));
    for (const player of [ann, bo]) {
      assert.deepEqual(await player.standings(), [
        { place: 1, name: "Bo", bot: false, mine: player === bo, result: first, moves: 26 },
        { place: 2, name: "Ann", bot: false, mine: player === ann, result: second, moves: 26 },
      ]);
    }

    await Promise.all([ann.press("Rematch"), bo.press("Rematch")]);
    const rematch = await dealtToAll([ann, bo]);
    assert.notDeepEqual(rematch.piles, deal.piles);
    await ann.play(rematch.line.slice(0, 1));
    await becomes(() => bo.pairsLeftOnTrack(), { Ann: 25, Bo: 26 });
  });
}

scenario("the last racer is asked before resigning", async (world) => {
  const node = await world.node();
  const ann = await world.player(node, "Ann", PHONE);
  const bo = await world.player(node, "Bo", { ...DESKTOP, reducedMotion: "no-preference" });
  await gather([ann, bo]);
  const { line } = await startRace([ann, bo]);
  await ann.resign();
  await shown(ann.heading("You resigned"));
  await ann.stored(1);

  await bo.press(bo.action("Resign"));
  await bo.press(bo.button("Keep racing", bo.resignDialog));
  await hidden(bo.resignDialog);
  await bo.play(line.slice(0, 2));
  await bo.stored(2);
  assert.equal(bo.room.phase, "racing");

  await bo.resign();
  const rows = (await bo.standings()).map(({ place, name, result }) => [place, name, result]);
  assert.deepEqual(rows, [
    [1, "Bo", "24 pairs left Resigned"],
    [2, "Ann", "26 pairs left Resigned"],
  ]);
});

/** Formats 83,456 ms as 1:23.45. */
const clock = (ms) => new Date(ms).toISOString().slice(15, 22);
