import assert from "node:assert/strict";
import { PHONE } from "./support/browser.js";
import { becomes, hidden, says, shown } from "./support/expect.js";
import { scenario } from "./support/scenario.js";

scenario("two strangers meet after one has begun against bots", async (world) => {
  const [near, far] = await world.twoNodes();
  const [ann, bo] = [await world.player(near, "Ann", PHONE), await world.player(far, "Bo")];
  await ann.open("/");
  await ann.press("Play now");
  const { line } = await ann.dealt();
  await ann.play(line.slice(0, 2));
  const piles = () => ann.page.locator(".tableau").boundingBox();
  const before = await piles();

  await bo.open("/");
  await says(bo.page.locator(".activity"), /2 online\s+1 waiting for Fourteen Out/);
  await bo.press("Play now");
  await shown(ann.text("Bo wants to race you"));
  assert.deepEqual(await piles(), before, "the note moved the cards");
  await ann.press("Finish first");
  await ann.play(line.slice(2, 3));

  await bo.press("Warm up against bots");
  const warmUp = await bo.dealt();
  await bo.play(warmUp.line.slice(0, 1));
  await ann.press("1 waiting");
  await ann.press("Switch now");

  const [hers, his] = await Promise.all([ann.dealt(), bo.dealt()]);
  assert.equal(hers.raceId, his.raceId);
  for (const player of [ann, bo]) {
    await becomes(async () => (await player.lanes()).map(({ name }) => name).sort(), ["Ann", "Bo"]);
    const me = (await player.api("GET", "/me")).player;
    assert.deepEqual((await player.api("GET", `/players/${me.id}/races`)).races, []);
  }
});

scenario("a tab that asked is alerted when someone wants a race, but not at the table", async (world) => {
  const node = await world.node();
  const [ann, bo] = [await world.player(node, "Ann"), await world.player(node, "Bo", PHONE)];
  const alert = bo.role("complementary", "Race alert");
  await bo.open("/");
  await bo.press("Alert me");
  await bo.reload();
  await bo.press("Solo");
  await bo.dealt();

  await ann.host({ public: true });
  await bo.frames.first("activity", ({ waiting }) => waiting === 1);
  assert.doesNotMatch(await bo.page.title(), /wants a race/);
  await hidden(alert);

  await bo.press(bo.link("Home"));
  await says(alert, /Someone wants a race\s*Fourteen Out/);
  await bo.press("Race them");
  await ann.frames.first("room", ({ room }) =>
    room.members.some(({ name, ready }) => name === "Bo" && ready),
  );
  await hidden(alert);
});

scenario(
  "a newcomer who joins from the list is ready, and is waited for through the guide",
  async (world) => {
    const node = await world.node();
    const ann = await world.player(node, "Ann");
    await ann.host({ public: true, title: "Pairs", seats: 2 });
    await ann.press("Ready");
    const bo = await world.player(node, "Bo", { ...PHONE, newcomer: true });
    await bo.open("/");
    await bo.press(bo.link("Join Pairs"));

    await shown(bo.dialog("Learn Fourteen Out"));
    await shown(ann.text("Bo is learning the game"));
    assert.equal(ann.room.phase, "lobby");
    await bo.press("Skip");
    const [hers, his] = await Promise.all([ann.dealt(), bo.dealt()]);
    assert.equal(hers.raceId, his.raceId);
  },
);
