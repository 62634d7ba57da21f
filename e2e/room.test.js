import assert from "node:assert/strict";
import { PHONE } from "./support/browser.js";
import { becomes, says, shown } from "./support/expect.js";
import { gather } from "./support/race.js";
import { scenario } from "./support/scenario.js";
import { eventually } from "./support/wait.js";

const UNWINNABLE = { game: "exit", dealCode: "exit-7K3M9QX2AB10" };

async function resignUnwinnable(player) {
  const { raceId } = await player.frames.first("board");
  await shown(player.table);
  await player.page.waitForTimeout(Math.max(0, player.room.race.startsAt - Date.now()));
  await player.send({ type: "move", raceId, seq: 1, action: "resign" });
}

scenario("a deal that cannot be cleared has results, a lobby after it and a history", async (world) => {
  const node = await world.node();
  const ann = await world.player(node, "Ann");
  const code = await ann.host({ ...UNWINNABLE, public: true });
  await ann.press("Start race");
  await resignUnwinnable(ann);
  await shown(ann.text(/^Ungraded deal · Casual/));

  const late = await world.player(node, "Bo");
  await late.enter(code);
  await shown(late.heading("Last race"));
  await late.enter((await late.api("POST", "/solo", UNWINNABLE)).room.code);
  await becomes(() => late.room.phase, "racing");
  await resignUnwinnable(late);
  await shown(late.text("The solver found no way through this deal either."));

  await ann.open(`/players/${(await ann.api("GET", "/me")).player.id}`);
  await says(ann.role("list", "Races"), /26 pairs left/);
});

scenario("a fault in a script is not blamed on the connection", async (world) => {
  const ann = await world.player(await world.node(), "Ann");
  ann.expectErrors(/planted fault/);
  await ann.page.addInitScript(() => {
    const { setAttribute } = Element.prototype;
    Element.prototype.setAttribute = function (name, value) {
      if (value === "last-race") throw new Error("planted fault");
      setAttribute.call(this, name, value);
    };
  });
  await ann.host();
  await shown(ann.text("The fault is in Impatience, not in your connection. Your place is kept."));
});

scenario("a guest on a phone keeps the suggested name, a choice to watch, and Ready", async (world) => {
  const node = await world.node();
  const [ann, guest] = [await world.player(node, "Ann"), await world.stranger(node, PHONE)];
  await guest.open("/");
  const name = await guest.nameButton.innerText();
  await guest.reload();
  assert.equal(await guest.nameButton.innerText(), name);
  const code = await gather([ann, guest]);
  await becomes(() => ann.seatedNames(), ["Ann", name]);

  await guest.press("Just watch");
  await becomes(() => ann.seatedNames(), ["Ann"]);
  await guest.reload();
  await shown(guest.button("Take a seat"));
  await guest.open(`/watch/${code}`);
  await guest.press(guest.link("Take a seat"));
  await becomes(() => ann.seatedNames(), ["Ann", name]);

  // A reaction is on show for a few seconds only, so a look that comes too late sends it again.
  const bubble = await eventually(async () => {
    await ann.press("Wow");
    return (await guest.text("Wow!").last().boundingBox({ timeout: 5000 })) ?? assert.fail("no reaction");
  });
  const leave = await guest.button("Leave").boundingBox();
  assert.ok(bubble.y > leave.y + leave.height, "a reaction covers the room's tools");

  await guest.press("Chat");
  const { y } = await guest.button("I’m ready").boundingBox();
  assert.ok(y >= 0 && y < PHONE.viewport.height, "Ready is out of sight");
  await guest.press("I’m ready");
  await shown(guest.button("Cancel ready"));
});
