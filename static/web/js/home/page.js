/** @import { View } from "../types.js" */
import { loadGames } from "../api.js";
import { h } from "../dom.js";
import { whoAmI } from "../identity.js";
import { setTitle } from "../router.js";
import { loadStyles } from "../styles.js";
import { hero } from "./hero.js";
import { joinPanel } from "./join.js";
import { createRoomList } from "./room-list.js";
import { unfinishedRace } from "./unfinished.js";
import { createWatchNow } from "./watch-now.js";

await loadStyles("cards", "controls", "examples", "home");

/** @returns {Promise<View>} */
export async function createPage() {
  const [games, me] = await Promise.all([loadGames(), whoAmI()]);
  setTitle("Solitaire, as a race");
  const watchNow = createWatchNow(games);
  const rooms = createRoomList(games, watchNow.update);
  const element = h(
    "div",
    { class: "page home" },
    me.player && unfinishedRace(me.player),
    hero(games, me.name),
    h("div", { class: "home-floor" }, joinPanel(), rooms.element, watchNow.element),
  );
  return { element, destroy: rooms.destroy };
}
