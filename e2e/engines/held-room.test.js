import { PHONE } from "../support/browser.js";
import { becomes, hidden, says, shown } from "../support/expect.js";
import { dealtToAll, gather } from "../support/race.js";
import { scenario } from "../support/scenario.js";

scenario("WebKit holds a room through a link, Back and a reload, and is called back", async (world) => {
  const node = await world.node();
  const ann = await world.player(node, "Ann");
  const me = await world.stranger(node, { viewport: PHONE.viewport, engine: "WebKit" });
  await gather([ann, me]);
  await shown(me.button("Ready"));
  await me.press(me.link("Impatience"));
  await shown(me.heldBar);
  await me.page.evaluate(() => history.back());
  await hidden(me.heldBar);
  await shown(me.heading("Ann’s room"));

  await me.press(me.link("Impatience"));
  await shown(me.heldBar);
  await me.reload();
  await ann.press("Ready");
  await says(me.heldBar, /Ann is ready/);
  await becomes(() => ann.room.members.filter(({ online }) => online).length, 2);
  await me.press(me.button("Ready", me.heldBar));
  await dealtToAll([ann, me]);
});
