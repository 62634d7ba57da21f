import assert from "node:assert/strict";
import { winningLine } from "./support/binary.js";
import { clearRound, makeCup } from "./support/cups.js";
import { becomes, hidden, says, shown } from "./support/expect.js";
import { playField, seatField } from "./support/field.js";
import { scenario } from "./support/scenario.js";
import { openWall, showsScene, TV, wallRows } from "./support/wall.js";

const RACERS = 40;
const SURVIVORS = 27;

scenario("a knockout of forty runs on a big screen that nobody touches", async (world) => {
  const node = await world.node();
  const [ann, field] = [await world.player(node, "Ann"), await world.stranger(node)];
  const tv = await world.stranger(node, TV);
  const cup = await makeCup(ann, { pace: "live", format: "knockout", hostStarts: true });
  const rows = async (read) => (await wallRows(tv)).map(read);
  const showsEveryone = async (count) => {
    await becomes(() => rows(({ fits }) => fits), Array(count).fill(true));
    assert.deepEqual(await tv.overflow(), { x: 0, y: 0 });
  };

  await ann.enter(cup.roomCode);
  await ann.press("Big screen");
  await tv.open(await ann.role("textbox", "Big screen link").inputValue());
  await shown(tv.heading("Club night"));
  await showsEveryone(1);
  // A file that it fetched later could be gone after an upgrade.
  const files = [];
  tv.page.on("request", (request) => /\.(js|css)$/.test(request.url()) && files.push(request.url()));

  for (const each of [ann, tv]) each.expectOutage();
  await node.stop("SIGKILL");
  await shown(tv.text("Reconnecting…"));
  await node.start();
  await hidden(tv.text("Reconnecting…"));
  await seatField(field, cup.roomCode, RACERS - 1);
  await ann.frames.first("room", ({ room }) => room.members.filter(({ online }) => online).length === RACERS);
  await showsEveryone(RACERS);

  const heard = JSON.stringify([
    ...["room", "screen"].map((type) => tv.frames.all(type)),
    await tv.page.content(),
    tv.page.url(),
  ]);
  for (const secret of [cup.roomCode, cup.id])
    assert.ok(!heard.includes(secret), "the screen is told the way in");
  await ann.role("switch", "Show the QR code").check();
  await says(tv.role("region", "Join"), new RegExp(cup.roomCode));
  await ann.press("Close");

  assert.equal(await ann.button("Ready").count(), 0);
  await ann.press("Start round 1");
  const deal = await ann.dealt();
  // Racer 1 clears, the last twelve remove one pair, and Ann, who is still racing, none.
  await playField(
    field,
    deal,
    Array.from({ length: RACERS - 1 }, (_, i) => (i < SURVIVORS ? Math.max(2, 26 - i) : 1)),
  );
  await says(tv.page.locator(".wall-news"), /^Racer 1 won in .* · 1 still racing$/);
  await becomes(async () => (await rows(({ name }) => name)).slice(0, 3), ["Ann", "Racer 1", "Racer 2"]);
  await showsEveryone(RACERS);
  await ann.resign();

  await shown(ann.text("You are knocked out. Stay and watch the rest."));
  await shown(ann.heading("Cup table"));
  await showsScene(tv, "table");
  await shown(tv.text("Scan to watch"));
  await showsEveryone(RACERS);
  const out = (await wallRows(tv)).filter(({ note }) => note === "Out").map(({ name }) => name);
  assert.deepEqual([out.length, out.at(-1)], [RACERS - SURVIVORS, "Ann"]);

  await ann.press("Start final round");
  await shown(ann.text("You are knocked out"));
  const { raceId, boards } = await tv.frames.first("boards", (frame) => frame.raceId !== deal.raceId);
  const line = await winningLine("fourteen", boards[0].piles);
  await showsEveryone(SURVIVORS);
  await playField(field, { raceId, line }, Array(SURVIVORS).fill(1));
  await shown(tv.heading("Racer 1 wins the cup"));
  await showsEveryone(RACERS);
  assert.deepEqual(files, []);
});

scenario(
  "an any-time attempt has earlier entrants beside it, and a screen follows the table",
  async (world) => {
    const node = await world.node();
    const [ann, bo] = [await world.player(node, "Ann"), await world.player(node, "Bo")];
    const tv = await world.stranger(node, TV);
    const cup = await makeCup(ann);
    const url = await openWall(tv, ann, `/cups/${cup.id}`);
    await clearRound(ann, cup, 1);
    await showsScene(tv, "table");
    await shown(ann.button("Play round 2"));

    const { room } = await bo.api("POST", `/cups/${cup.id}/rounds/1/attempt`, {});
    await bo.enter(room.code);
    await becomes(
      async () => (await bo.lanes()).map(({ name, mark }) => `${name} ${mark}`).sort(),
      ["Ann ghost", "Bo you"],
    );
    await becomes(async () => (await wallRows(tv)).map(({ name }) => name), ["Ann", "Bo"]);
    assert.deepEqual(await tv.page.locator("tbody td:first-child").allTextContents(), ["1", "–"]);

    await tv.open(`${url}?stream=1`);
    await says(tv.role("table", "Table"), /Ann/);
    const behind = (selector) =>
      tv.page.locator(selector).evaluate((part) => getComputedStyle(part).backgroundColor);
    for (const selector of ["html", "body", ".wall"])
      assert.equal(await behind(selector), "rgba(0, 0, 0, 0)");
  },
);
