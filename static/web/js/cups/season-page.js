/** @import { View } from "../net/types.js" */
/** @import { Season } from "./types.js" */
import { navigate, setTitle } from "../app/router.js";
import { api, codeOf, explain } from "../net/api.js";
import { getPref } from "../state/prefs.js";
import { formatWhen } from "../text/dates.js";
import { plural } from "../text/format.js";
import { select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { notice } from "../ui/notice.js";
import { toast } from "../ui/toast.js";
import { paged } from "./feed.js";
import { cupRow } from "./list.js";
import { createPager, currentCursor } from "./pager.js";
import { drawSeason } from "./season.js";

/** @type {Record<Season["cups"][number]["state"], [text: string, tone: string]>} */
const BADGES = {
  scheduled: ["Next", "good"],
  running: ["Under way", "hot"],
  finished: ["Finished", ""],
  cancelled: ["Cancelled", ""],
};

/**
 * @param {string} id
 * @returns {Promise<View>}
 */
export async function createPage(id) {
  const asked = Number(new URLSearchParams(location.search).get("season"));
  /** @type {(cursor: string) => Promise<Season>} */
  const load = (cursor) =>
    api("GET", paged(`/series/${id}`, cursor) + (asked >= 1 ? `&season=${Math.floor(asked)}` : ""));
  const first = await load(currentCursor()).catch((error) =>
    ["not_found", "bad_request"].includes(codeOf(error)) ? null : Promise.reject(error),
  );
  if (!first) {
    setTitle("No such season");
    return notice("trophy", "No such season", "The link may be mistyped.");
  }
  const { series, cups } = first;
  setTitle(`${series.title}, season ${series.season}`);
  const list = h("ol", { class: "ladder cup-season", "aria-label": "Season" });
  const pager = createPager((cursor) => load(cursor).then(draw, (error) => toast(explain(error))));

  /** @param {Season} page */
  function draw(page) {
    drawSeason(list, page.standings, getPref("playingAs")[0]);
    pager.update(page);
  }

  draw(first);
  const empty = h(
    "div",
    { class: "ladder-empty" },
    icon("trophy"),
    h("p", null, "The table begins when the first cup ends."),
  );
  const element = h(
    "div",
    { class: "page stack cup-page" },
    banner(series),
    h(
      "div",
      { class: "cup-floor" },
      h(
        "section",
        { class: "panel cup-field", tabindex: -1 },
        h("header", null, h("h2", null, "Season table"), seasonChooser(series)),
        h("div", { class: "live-board" }, first.size > 0 ? list : empty),
        pager.element,
      ),
      h(
        "section",
        { class: "panel your-rooms cup-list cup-series" },
        h("header", null, h("h2", null, "Its cups")),
        h("ul", { "aria-label": "Cups" }, cups.map(editionRow)),
      ),
    ),
  );
  return { element, destroy() {} };
}

/** @param {Season["series"]} series */
function banner({ title, repeat, season, currentId }) {
  const rhythm = { daily: "Every day", weekly: "Every week", ended: "No longer repeats" }[repeat ?? "ended"];
  return h(
    "header",
    { class: "cup-banner felt on-felt" },
    h(
      "div",
      null,
      h("h1", null, h("bdi", null, title)),
      h("p", { class: "soft" }, `Season ${season} · ${rhythm}`),
    ),
    h(
      "a",
      { class: "button primary large", href: `/cups/${currentId}` },
      repeat ? "Go to the next cup" : "See the last cup",
    ),
  );
}

/** @param {Season["series"]} series */
function seasonChooser({ id, season, seasonCount }) {
  /** @type {[string, string][]} */
  const seasons = Array.from({ length: seasonCount }, (_, i) => [String(i + 1), `Season ${i + 1}`]);
  return (
    seasonCount > 1 &&
    select("Season", seasons, String(season), (n) => navigate(`/series/${id}/season?season=${n}`))
  );
}

/** @param {Season["cups"][number]} cup */
function editionRow({ id, number, state, startsAt, entrantCount, winners }) {
  const won = winners.length > 0 && `won by ${winners.map(({ name }) => name).join(" and ")}`;
  const details = [startsAt && formatWhen(startsAt), won || plural(entrantCount, "racer")]
    .filter(Boolean)
    .join(" · ");
  return cupRow({ key: id, title: `No. ${number}`, details, badge: BADGES[state] });
}
