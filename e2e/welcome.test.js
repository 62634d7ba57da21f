// Who is shown the guide on coming into somebody else's room.
import assert from "node:assert/strict";
import { DESKTOP } from "./support/browser.js";
import { becomes, hidden, shown } from "./support/expect.js";
import { startRace, startSolo } from "./support/race.js";
import { scenario } from "./support/scenario.js";

const NEWCOMER = { ...DESKTOP, newcomer: true };
const guideOf = (player) => player.dialog("Learn Fourteen Out");

scenario(
  "a newcomer is taught as stand-in host, through Join and mid-race, but not as founder",
  async (world) => {
    const node = await world.node();
    const [founder, guest] = [await world.stranger(node, NEWCOMER), await world.stranger(node, NEWCOMER)];
    await founder.open("/");
    await founder.press("Race friends");
    const { code } = (await founder.frames.first("room")).room;

    await guest.open("/");
    await guest.submitRoomCode(code);
    await shown(guideOf(guest));
    const playerId = (await guest.api("GET", "/me")).player.id;
    await founder.send({ type: "hand_over", playerId });
    await becomes(() => guest.room.hostId, playerId);
    await guest.reload();
    await shown(guideOf(guest));
    assert.equal(await guideOf(founder).count(), 0);

    await guest.press(guest.button("Skip", guideOf(guest)));
    await startRace([guest, founder]);
    const late = await world.stranger(node, NEWCOMER);
    await late.enter(code);
    await shown(guideOf(late));
    await Promise.all([founder.resign(), guest.resign()]);
    await shown(late.page.locator(".last-race table"));
    assert.ok(await guideOf(late).isVisible(), "the end of the race closed the guide");
  },
);

scenario("a player who has recovered their profile is not taught again", async (world) => {
  const node = await world.node();
  const home = await world.player(node, "Ann");
  await home.play((await startSolo(home)).line.slice(0, 2));
  await home.resign();
  await shown(home.results);
  const { recoveryCode } = await home.api("POST", "/me/recovery-code");

  const away = await world.stranger(node, NEWCOMER);
  await away.api("POST", "/sessions", { recoveryCode });
  await away.open("/");
  await away.press("Solo");
  await shown(away.table);
  await hidden(guideOf(away));
  await away.open("/how-to-play/exit");
  await away.press("Play solo");
  await shown(away.dialog("Learn Exit"));
});
