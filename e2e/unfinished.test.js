// A game for one that is left is offered again, until it ends or is given up.
import assert from "node:assert/strict";
import { PHONE } from "./support/browser.js";
import { becomes, hidden, says, shown } from "./support/expect.js";
import { pilesAfter, sendClear, startSolo } from "./support/race.js";
import { scenario } from "./support/scenario.js";

scenario("a ghost race and a practice can be resumed or given up", async (world) => {
  const me = await world.player(await world.node(), "Ann", PHONE);
  const first = await startSolo(me);
  await sendClear(me, first);
  const run = { raceId: first.raceId, playerId: (await me.frames.first("result")).standings[0].playerId };
  const challenge = `/challenge/${run.raceId}/${run.playerId}`;
  await me.open(challenge);
  await me.press("Race your ghost");
  const chase = await me.dealt();
  await me.play(chase.line.slice(0, 2));
  await me.stored(2);

  await me.page.goBack();
  await me.press("Race your ghost");
  await me.press(me.link("Resume it", me.dialog("Give up your unfinished ghost race?")));
  await becomes(() => me.piles(), pilesAfter(chase, 2));
  await me.page.goBack();
  await me.press("Race your ghost");
  await me.press("Give up");
  const again = await me.dealt();
  assert.equal((await me.api("GET", `/races/${chase.raceId}`)).standings[0].state, "resigned");

  await me.enter((await me.api("POST", "/solo", { from: { ...run, seq: 3 } })).room.code);
  await me.press(me.link("Later"));
  const [practice, ghost] = ["practice", "ghost"].map((mode) =>
    me.role("group", `Unfinished ${mode} Fourteen Out`),
  );
  await says(ghost, /Ghost race against Ann/);
  await me.press(me.button("Give it up", practice));
  await me.press("Give up");
  await hidden(practice);
  await me.reload();
  await shown(ghost);
  assert.equal(await practice.count(), 0);
  await me.press(me.link("Resume", ghost));
  await me.frames.first("board", ({ raceId }) => raceId === again.raceId);
});

scenario("the daily page offers an attempt from the day before", async (world) => {
  const me = await world.player(await world.node(), "Ann");
  const { room } = await me.api("POST", "/daily/exit", {});
  const offer = me.role("group", "Unfinished daily Exit");
  await me.open("/daily");
  await shown(me.link("Resume", me.role("region", "Exit")));
  assert.equal(await offer.count(), 0);

  // A node's clock cannot be set from here, so the page is given tomorrow's answer. The server's tests cross midnight.
  await me.page.route("**/api/v1/daily/*", async (route) => {
    const today = await (await route.fetch()).json();
    const day = new Date(today.nextAt).toISOString().slice(0, 10);
    await route.fulfill({ json: { ...today, day, attempt: null } });
  });
  await me.reload();
  await says(offer, /Daily of \d+ \w+ \d{4}\. Its clock is running, until/);
  await me.press(me.link("Resume", offer));
  await me.frames.first("board", ({ raceId }) => raceId === room.race.id);
});
