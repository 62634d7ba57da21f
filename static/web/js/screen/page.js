/** @import { View } from "../net/types.js" */

import { loadGames } from "../net/api.js";
import { stayAwake } from "../watch/wake-lock.js";
import { Feed } from "./feed.js";
import { createStream } from "./stream.js";
import { createWall } from "./wall.js";

/** The server gathers progress for twice as long. */
const TICK_MS = 125;

/**
 * A room or a cup on a display that nobody touches. All of its code is here from the start, so an upgrade cannot leave
 * it short of a file. If it cannot open, the router keeps trying.
 * @param {string} id
 * @returns {Promise<View>}
 */
export async function createPage(id) {
  await loadGames();
  const feed = await Feed.open(id);
  const life = new AbortController();
  const query = new URLSearchParams(location.search);
  const options = { chat: query.get("chat") !== "0", cards: query.get("cards") !== "0" };
  const view = query.get("stream") === "1" ? createStream(feed) : createWall(feed, options, life.signal);

  feed.on("change", view.update, life.signal);
  const ticker = setInterval(view.tick, TICK_MS);
  stayAwake(life.signal);
  // This takes the site's header away, and holds back the alerts of whoever is signed in here.
  document.body.classList.add("at-table");
  view.update();

  return {
    element: view.element,
    destroy() {
      life.abort();
      clearInterval(ticker);
      view.destroy();
      feed.close();
      document.body.classList.remove("at-table");
    },
  };
}
