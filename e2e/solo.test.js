import assert from "node:assert/strict";
import { DESKTOP, PHONE } from "./support/browser.js";
import { becomes, hidden, says, shown } from "./support/expect.js";
import { pilesAfter, sendClear } from "./support/race.js";
import { scenario } from "./support/scenario.js";

scenario("a solo game starts at once, and is offered again on return", async (world) => {
  const me = await world.stranger(await world.node(), PHONE);
  await me.open("/");
  await me.role("combobox", "Solo difficulty").selectOption("Hard");
  await me.press("Solo");
  const first = await me.dealt();
  assert.equal(me.room.race.difficulty, "hard");
  await me.play(first.line.slice(0, 2));
  await me.stored(2);

  const offer = me.role("group", "Unfinished solo Fourteen Out");
  await me.open("/");
  await me.press(me.link("Resume", offer));
  await becomes(() => me.piles(), pilesAfter(first, 2));

  await me.open("/");
  await me.role("combobox", "Solo difficulty").selectOption("Medium");
  await me.press("Solo");
  await me.press("Keep it");
  assert.equal((await me.api("GET", "/me")).unfinished[0].race.id, first.raceId);
  await me.press(me.button("New deal", offer));
  await me.press("Give up");
  const second = await me.dealt();
  assert.notDeepEqual(second.piles, first.piles);
  await sendClear(me, second);
  await shown(me.heading("Cleared!"));
  await says(me.results, /Deal fourteen-\w{12}/);
  assert.equal(await me.role("log", "Chat messages").or(me.seats).or(me.button("Invite")).count(), 0);

  await me.press("Play again");
  await sendClear(me, await me.dealt());
  await me.role("combobox", "Game").selectOption("Exit");
  await me.role("combobox", "Difficulty").selectOption("Easy");
  await me.press("Play again");
  await me.frames.first("room", ({ room }) => room.race?.game === "exit" && room.race.difficulty === "easy");
  await shown(me.table);
});

scenario(
  "a run on a deal seen before says that it is unranked, and its ghost can be raced again",
  async (world) => {
    const me = await world.player(await world.node(), "Ann");
    await me.open("/");
    await me.press("Solo");
    const deal = await me.dealt();
    await sendClear(me, deal);

    const ghost = { raceId: deal.raceId, playerId: (await me.frames.first("result")).standings[0].playerId };
    await me.enter((await me.api("POST", "/solo", { ghost })).room.code);
    const { raceId, piles } = await me.dealt();
    assert.deepEqual(piles, deal.piles);
    await me.send({ type: "move", raceId, seq: 1, action: "resign" });
    await shown(me.heading("The ghost wins"));
    await says(me.role("list", "You and the ghost"), /You\s+26 pairs left\s+Your ghost\s+\d:\d\d\.\d\d/);
    const others = await me.link("Who else tried").getAttribute("href");
    assert.equal(others, `/challenge/${ghost.raceId}/${ghost.playerId}`);

    await me.press("Try again");
    await sendClear(me, await me.dealt());
    await says(me.results, /could have been seen before/);
    await me.open(`/races/${me.room.race.id}`);
    await says(me.role("group", "All racers"), /Ann: This deal could have been seen before/);
  },
);

scenario("an invited newcomer is taught in the lobby, until the countdown", async (world) => {
  const node = await world.node();
  const [host, guest] = [
    await world.player(node, "Ann"),
    await world.stranger(node, { ...DESKTOP, newcomer: true }),
  ];
  await guest.enter(await host.host());
  const guide = guest.dialog("Learn Fourteen Out");
  await shown(guide);
  await host.press("Start race");
  await hidden(guide);
  await guest.play((await guest.dealt()).line.slice(0, 1));
});
