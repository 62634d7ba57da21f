/** @import { Daily, View } from "../net/types.js" */

import { whoAmI } from "../app/identity.js";
import { navigate, setTitle } from "../app/router.js";
import { api, loadGames } from "../net/api.js";
import { unfinishedOffers } from "../start/offers.js";
import { getPref } from "../state/prefs.js";
import { currentPath } from "../state/site.js";
import { formatDay } from "../text/dates.js";
import { h } from "../ui/dom.js";
import { createDailyCard } from "./card.js";
import { createCountdown } from "./countdown.js";
import { otherDailies } from "./others.js";

/** @returns {Promise<View>} */
export async function createPage() {
  const asked = new URLSearchParams(location.search).get("game") ?? getPref("game");
  const [games, { player, unfinished }] = await Promise.all([loadGames(), whoAmI()]);
  /** @type {Daily[]} */
  const dailies = await Promise.all(games.map(({ id }) => api("GET", `/daily/${id}`)));
  const alone = games.find(({ id, main }) => id === asked && !main);
  const deals = games.map((game, i) => ({ game, daily: dailies[i] }));
  const inFull = deals.filter(({ game }) => (alone ? game === alone : game.main));
  inFull.sort((a, b) => Number(b.game.id === asked) - Number(a.game.id === asked));
  setTitle(alone ? `Daily deal · ${alone.name}` : "Daily deal");

  const cards = inFull.map(({ game, daily }) => createDailyCard(game, daily, player?.id ?? null));
  const countdown = createCountdown(dailies[0], () =>
    navigate(currentPath() + location.search, { replace: true }),
  );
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
    // An attempt begun just before midnight runs on into the new day.
    unfinishedOffers(unfinished.filter(({ mode, day }) => mode === "daily" && day !== dailies[0].day)),
    h(
      "div",
      { class: "daily-cards" },
      cards.map((card) => card.element),
    ),
    otherDailies(deals.filter((deal) => !inFull.includes(deal))),
  );
  return {
    element,
    destroy() {
      for (const part of [countdown, ...cards]) part.destroy();
    },
  };
}
