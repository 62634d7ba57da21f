import assert from "node:assert/strict";
import { becomes, says } from "./support/expect.js";
import { gather, pilesAfter, startRace } from "./support/race.js";
import { scenario } from "./support/scenario.js";
import { eventually } from "./support/wait.js";

// After these pairs the exposed cards are 9H 4C KS TS 8C 9D 5H QS TD 4D JC: only the suit keeps KS from QS.
const DEAL_CODE = "exit-Q6GK9JK7AASH";
const TO_DEAD_END = [
  ["6C", "5C"],
  ["TH", "AC"],
  ["3C", "8H"],
  ["9S", "2C"],
];

async function sitDown(world) {
  const me = await world.player(await world.node(), "Ann");
  await gather([me], { game: "exit", dealCode: DEAL_CODE });
  const { piles } = await startRace([me]);
  return { me, piles };
}

// The reason is on show for a few seconds only, so a look that comes too late tries the pair again.
const refuses = (me, cards, reason) =>
  eventually(async () => {
    await me.pick(cards);
    const notice = await me.notice.innerText();
    await me.page.keyboard.press("Escape");
    assert.match(notice, reason);
  });

scenario("a wrong pair says why, and a Queen and King of one suit are a dead end", async (world) => {
  const { me, piles } = await sitDown(world);
  const deadEnds = async () => (await me.announcements()).filter((line) => /^Dead end/.test(line)).length;

  await refuses(me, ["9H", "5H"], /not a pair\..* 9 pairs with a 2/);
  assert.deepEqual(await me.piles(), piles);

  await me.play(TO_DEAD_END.slice(0, -1));
  assert.equal(await deadEnds(), 0);
  await me.play(TO_DEAD_END.slice(-1));
  await says(me.notice, /Dead end/);
  await becomes(deadEnds, 1);
  for (const way of ["Undo", "Restart", "Rescue"]) assert.ok(await me.action(way).isEnabled(), way);

  await refuses(me, ["QS", "KS"], /Queen pairs with a King of a different suit/);
  assert.deepEqual(await me.piles(), pilesAfter({ piles, line: TO_DEAD_END }, TO_DEAD_END.length));
});

scenario("a rescue freezes the racer, with a countdown that survives a reload", async (world) => {
  const { me, piles } = await sitDown(world);
  let kept = 0;
  let countdown = [];

  // On a starved machine a reload can outlast the freeze. Each further rescue freezes for longer.
  for (let rescues = 0; rescues < 3 && countdown.length < 2; rescues++) {
    await me.play(TO_DEAD_END.slice(kept));
    await me.press(me.action("Rescue"));
    const { frozenUntil, rescued } = await me.frames.first("ack", (ack) => ack.rescued);
    kept = rescued.kept;
    assert.deepEqual(rescued.mistake.cards.toSorted(), TO_DEAD_END[kept].toSorted());
    await eventually(async () => assert.match((await me.announcements()).join("\n"), /^Frozen for \d+/m));

    await me.reload();
    assert.equal((await me.frames.first("board")).frozenUntil, frozenUntil);
    await becomes(() => me.piles(), pilesAfter({ piles, line: TO_DEAD_END }, kept));
    countdown = await secondsShownUntilThaw(me);
  }

  assert.ok(countdown[0] > countdown.at(-1), `after the reload the countdown showed [${countdown}]`);
  await says(me.notice, /lost the deal/);
  const { seq } = me.frames.last("board");
  await me.play([TO_DEAD_END[kept]]);
  await me.stored(seq + 1);
});

async function secondsShownUntilThaw(me) {
  const seen = new Set();
  await eventually(async () => {
    const frozen = /Frozen (\d+) s/.exec(await me.notice.innerText());
    if (frozen) seen.add(Number(frozen[1]));
    assert.equal(frozen, null);
  });
  return [...seen];
}
