/** @import { View } from "../types.js" */
/** @import { Daily } from "./types.js" */
import { api, loadGames } from "../api.js";
import { openBoardFeed } from "../boards/feed.js";
import { formatDay } from "../dates.js";
import { h } from "../dom.js";
import { whoAmI } from "../identity.js";
import { navigate, setTitle } from "../router.js";
import { loadStyles } from "../styles.js";
import { createDailyCard } from "./card.js";
import { createCountdown } from "./countdown.js";

await loadStyles("cards", "controls", "examples", "ladder", "figures", "daily");

/** @returns {Promise<View>} */
export async function createPage() {
  const [games, { player }] = await Promise.all([loadGames(), whoAmI()]);
  /** @type {Daily[]} */
  const dailies = await Promise.all(games.map(({ id }) => api("GET", `/daily/${id}`)));
  setTitle("Daily deal");

  const { feed, close } = openBoardFeed();
  const cards = games.map((game, i) => createDailyCard(game, dailies[i], { feed, me: player?.id ?? null }));
  const countdown = createCountdown(dailies[0], () => navigate("/daily", { replace: true }));
  const element = h(
    "div",
    { class: "page daily" },
    h(
      "header",
      { class: "daily-head" },
      h(
        "div",
        null,
        h("h1", null, "Daily deal"),
        h(
          "p",
          { class: "soft" },
          h("b", { class: "daily-date" }, formatDay(dailies[0].day)),
          " Same cards for everyone.",
        ),
      ),
      countdown.element,
    ),
    h(
      "div",
      { class: "daily-cards" },
      cards.map((card) => card.element),
    ),
  );
  return {
    element,
    destroy() {
      for (const part of [countdown, ...cards]) part.destroy();
      close();
    },
  };
}
