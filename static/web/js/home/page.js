/** @import { View } from "../types.js" */
import { loadGames } from "../api.js";
import { h } from "../dom.js";
import { whoAmI } from "../identity.js";
import { setTitle } from "../router.js";
import { unfinishedOffer } from "../solo/offers.js";
import { loadStyles } from "../styles.js";
import { hero } from "./hero.js";
import { joinPanel } from "./join.js";
import { createLeaders } from "./leaders.js";
import { RoomFeed } from "./room-feed.js";
import { roomList } from "./room-list.js";
import { unfinishedRace } from "./unfinished.js";
import { createWatchNow } from "./watch-now.js";

await loadStyles("cards", "controls", "examples", "ladder", "home", "home-hero", "home-rooms");

/** @returns {Promise<View>} */
export async function createPage() {
  const [games, me] = await Promise.all([loadGames(), whoAmI()]);
  setTitle("Solitaire, as a race");
  const watchNow = createWatchNow(games);
  const feed = new RoomFeed();
  feed.on("racing", watchNow.update);
  const leaders = createLeaders(feed.boards, games, me.player?.id ?? null);
  const element = h(
    "div",
    { class: "page home" },
    me.player && unfinishedRace(me.player),
    h(
      "div",
      { class: "offers" },
      me.unfinished.map((room) => unfinishedOffer(room, games)),
    ),
    hero(games, me.name, me.unfinished),
    h("div", { class: "home-floor" }, joinPanel(), roomList(feed, games), leaders.element, watchNow.element),
  );
  return {
    element,
    destroy() {
      leaders.destroy();
      feed.close();
    },
  };
}
