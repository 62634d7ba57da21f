/** @import { CupFeed } from "./feed.js" */
/** @import { CupView, Season } from "./types.js" */
import { api } from "../net/api.js";
import { plural } from "../text/format.js";
import { h } from "../ui/dom.js";
import { syncList } from "../ui/list.js";
import { nameTag, placeMark, withPeople } from "./people.js";

const SHOWN_ON_A_CUP = 5;

/**
 * @param {HTMLElement} list
 * @param {Season["standings"]} standings
 * @param {string} [me]
 */
export function drawSeason(list, standings, me) {
  syncList(list, withPeople(standings), ({ key, person, place, points, cupCount, cupsWon }) =>
    h(
      "li",
      { "aria-current": key === me ? "true" : null },
      placeMark(place),
      h("span", { class: "ladder-who" }, nameTag(person)),
      h(
        "span",
        { class: "ladder-value" },
        h("b", null, plural(points, "point")),
        h("small", null, `${plural(cupCount, "cup")}${cupsWon ? ` · ${cupsWon} won` : ""}`),
      ),
    ),
  );
}

/**
 * Changes whenever a cup's part in its season does. A finished cup changes only when it is counted again.
 * @param {CupView} view
 */
export function seasonVersion({ cup: { state, series }, standings }) {
  return JSON.stringify([state, series?.nextId, state === "finished" && standings]);
}

/**
 * The top of a repeating cup's season, and the way to the cup before. It is hidden for a cup that stands alone.
 * @param {CupFeed} feed
 */
export function createSeasonPanel(feed) {
  const list = h("ol", { class: "ladder cup-season", "aria-label": "Season" });
  const empty = h("p", { class: "soft", hidden: true }, "The season adds up each cup as it finishes.");
  const links = h("nav", { class: "row", "aria-label": "League" });
  const element = h(
    "section",
    { class: "panel stack cup-series" },
    h("h2", null, "Season"),
    h("div", { class: "live-board" }, list, empty),
    links,
  );
  let loadedFor = "";

  async function update() {
    const { series } = feed.cup;
    element.hidden = !series;
    if (!series) return;
    const { id, season, previousId } = series;
    const targets = [
      { key: "Season table", href: `/series/${id}/season?season=${season}` },
      previousId && { key: "Previous cup", href: `/cups/${previousId}` },
    ].filter((target) => typeof target === "object" && target !== null);
    syncList(links, targets, ({ key, href }) => h("a", { class: "button small", href }, key));

    const version = seasonVersion(feed.view);
    if (version === loadedFor) return;
    loadedFor = version;
    /** @type {Season | null} The season's own page reports a failure. */
    const answer = await api("GET", `/series/${id}?season=${season}&limit=${SHOWN_ON_A_CUP}`).catch(
      () => null,
    );
    if (!answer || version !== loadedFor) return;
    drawSeason(list, answer.standings, feed.me);
    empty.hidden = answer.standings.length > 0;
  }

  return { element, update };
}
