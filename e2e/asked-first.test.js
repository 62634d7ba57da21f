// Nothing of a player's is spent by a press that did not mean it.
import assert from "node:assert/strict";
import { DESKTOP, PHONE } from "./support/browser.js";
import { becomes, hidden, says, shown } from "./support/expect.js";
import { startSolo } from "./support/race.js";
import { scenario } from "./support/scenario.js";

/** Taps a button twice. Both taps are stamped at once, and the second lands when the button has changed. */
function doubleTap(button) {
  return button.evaluate(async (target) => {
    const [first, second] = [1, 2].map((detail) => new MouseEvent("click", { bubbles: true, detail }));
    const changed = new Promise((resolve) =>
      new MutationObserver(resolve).observe(target, { childList: true }),
    );
    target.dispatchEvent(first);
    await changed;
    target.dispatchEvent(second);
  });
}

scenario("backing out of the guide does not begin the daily attempt", async (world) => {
  const me = await world.player(await world.node(), "Ann", { ...DESKTOP, newcomer: true });
  const start = me.button("Start my attempt", me.role("region", "Fourteen Out"));
  const guide = me.dialog("Learn Fourteen Out");
  await me.open("/");
  await me.go("Daily");
  for (const backOut of [() => me.page.keyboard.press("Escape"), () => me.page.goBack()]) {
    await me.press(start);
    await shown(guide);
    await backOut();
    await hidden(guide);
    await hidden(me.page.locator("button[aria-busy]"));
    assert.equal((await me.api("GET", "/daily/fourteen")).attempt, null);
  }
});

scenario(
  "a press outside closes a question, but not so soon as to be half of a double tap",
  async (world) => {
    const me = await world.player(await world.node(), "Ann", PHONE);
    await startSolo(me);
    // A test cannot promise two real taps within 400 ms, so this reads what the browser goes by.
    await me.page.evaluate(() =>
      new MutationObserver(() => {
        globalThis.closedByAtFirst ??= document.querySelector("dialog[open]")?.closedBy;
      }).observe(document.body, { childList: true }),
    );
    await me.press(me.action("Resign"));
    await becomes(() => me.page.evaluate(() => globalThis.closedByAtFirst), "closerequest");
    await becomes(() => me.resignDialog.evaluate((dialog) => dialog.closedBy), "any");
    await me.page.mouse.click(5, 5);
    await hidden(me.resignDialog);
  },
);

scenario("Play again asks before it replaces an unfinished game", async (world) => {
  const me = await world.player(await world.node(), "Ann", PHONE);
  const unfinished = async () => (await me.api("GET", "/me")).unfinished.map(({ code }) => code).sort();
  const other = await world.secondTab(me);
  await other.enter((await me.api("POST", "/solo", { game: "baroness", difficulty: "easy" })).room.code);
  await startSolo(me);
  await me.resign();
  await shown(me.results);
  const baroness = other.room.code;
  other.frames.forget();
  await startSolo(other);
  const fourteen = other.room.code;
  const question = me.dialog("Give up your unfinished game?");

  await me.press("Play again");
  await says(question, /Fourteen Out, medium\. It will count as resigned/);
  await me.press("Keep it");
  assert.deepEqual(await unfinished(), [baroness, fourteen].sort());

  await me.role("combobox", "Game").selectOption("Baroness");
  await me.role("combobox", "Difficulty").selectOption("Hard");
  await me.press("Play again");
  await says(question, /Baroness, easy/);
  await me.press("Give up");
  const { room } = await me.frames.first("room", ({ room }) => room.race?.game === "baroness");
  assert.equal(room.race.difficulty, "hard");
  assert.deepEqual(await unfinished(), [room.code, fourteen].sort());
});

scenario("a double tap on Ready leaves the player ready", async (world) => {
  const node = await world.node();
  const [ann, bo] = [await world.player(node, "Ann"), await world.player(node, "Bo", PHONE)];
  await bo.enter(await ann.host());
  await doubleTap(bo.button("Ready"));
  // The server takes a socket's messages in order, so this line follows any second answer.
  await bo.say("Go on then");
  await becomes(() => ann.chatLines(), ["Bo Go on then"]);
  const { room } = await ann.api("GET", `/rooms/${ann.room.code}`);
  assert.deepEqual(
    room.members.map(({ ready }) => ready),
    [false, true],
  );
});

scenario("a hint says that it unranks the run, and in the daily it asks first", async (world) => {
  const me = await world.player(await world.node(), "Ann", PHONE);
  await startSolo(me);
  for (const aid of ["Hint", "Rescue"]) await says(me.action(aid), /unranks/);
  await me.press(me.action("Hint"));
  await me.stored(1);
  await becomes(async () => /unranks/.test(await me.action("Rescue").innerText()), false);

  await me.enter((await me.api("POST", "/daily/fourteen", {})).room.code);
  const { line } = await me.dealt();
  await me.page.keyboard.press("h");
  await says(me.dialog("Take a hint?"), /off this daily’s leaderboard, and there is no second try/);
  await me.press("Keep racing");
  await me.press(me.action("Resign"));
  await says(me.resignDialog, /no second try/);
  await me.press("Keep racing");
  await me.play(line.slice(0, 1));
  await me.stored(1);
  assert.equal(me.frames.last("ack").left, 50, "the attempt's first move is the pair");
  await me.press(me.action("Hint"));
  await me.press("Take a hint");
  await says(me.notice, /Frozen/);
});
