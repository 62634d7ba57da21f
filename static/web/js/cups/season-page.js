/** @import { View } from "../net/types.js" */
/** @import { CupView, Season } from "./types.js" */
import { navigate, setTitle } from "../app/router.js";
import { api, codeOf, explain } from "../net/api.js";
import { live } from "../net/live.js";
import { getPref } from "../state/prefs.js";
import { formatWhen } from "../text/dates.js";
import { capitalise, plural } from "../text/format.js";
import { select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { syncList } from "../ui/list.js";
import { notice } from "../ui/notice.js";
import { toast } from "../ui/toast.js";
import { paged } from "./feed.js";
import { cupRow } from "./list.js";
import { createPager, currentCursor } from "./pager.js";
import { drawSeason, seasonVersion } from "./season.js";

/** The newest cup, and the one before, which its organiser may still be correcting. */
const FOLLOWED_CUPS = 2;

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
  const head = h("div");
  const chooser = h("div");
  const list = h("ol", { class: "ladder cup-season", "aria-label": "Season" });
  const empty = h(
    "div",
    { class: "ladder-empty" },
    icon("trophy"),
    h("p", null, "The table begins when the first cup ends."),
  );
  const editions = h("ul", { "aria-label": "Cups" });
  const pager = createPager(() => reload().catch((error) => toast(explain(error))));
  // If this fails, the table stays as it is until the next change.
  const followCups = cupFollower(() => reload().catch(() => {}));
  let latestLoad = 0;

  async function reload() {
    const mine = ++latestLoad;
    const page = await load(currentCursor());
    if (mine === latestLoad) draw(page);
  }

  /** @param {Season} page */
  function draw(page) {
    const { series, cups, standings, size } = page;
    setTitle(`${series.title}, season ${series.season}`);
    const underWay = cups.some(({ id, state }) => id === series.currentId && state === "running");
    syncList(head, [{ key: "banner", ...series, underWay }], banner);
    syncList(chooser, series.seasonCount > 1 ? [{ key: "chooser", ...series }] : [], seasonChooser);
    drawSeason(list, standings, getPref("playingAs")[0]);
    [list.hidden, empty.hidden] = [size === 0, size > 0];
    syncList(editions, cups.map(describeEdition), cupRow);
    pager.update(page);
    followCups(cups.slice(0, FOLLOWED_CUPS).map((cup) => cup.id));
  }

  draw(first);
  const element = h(
    "div",
    { class: "page stack cup-page" },
    head,
    h(
      "div",
      { class: "cup-floor" },
      h(
        "section",
        { class: "panel cup-field", tabindex: -1 },
        h("header", null, h("h2", null, "Season table"), chooser),
        h("div", { class: "live-board" }, list, empty),
        pager.element,
      ),
      h(
        "section",
        { class: "panel your-rooms cup-list cup-series" },
        h("header", null, h("h2", null, "Its cups")),
        editions,
      ),
    ),
  );
  return {
    element,
    destroy() {
      latestLoad++;
      followCups([]);
    },
  };
}

/**
 * A season has no live topic, so its page follows those of its cups.
 * @param {() => void} onChange Called when one of them may have changed the season.
 * @returns {(ids: string[]) => void} Follows these cups, in place of those followed so far.
 */
function cupFollower(onChange) {
  /** @type {Map<string, () => void>} How to stop following each. */
  const followed = new Map();

  /** @param {string} id */
  function follow(id) {
    let seen = "";
    return live.subscribe(paged(`cups/${id}`, ""), (view) => {
      const version = seasonVersion(/** @type {CupView} */ (/** @type {unknown} */ (view)));
      if (version !== seen) onChange();
      seen = version;
    });
  }

  return (ids) => {
    for (const [id, stop] of followed) {
      if (ids.includes(id)) continue;
      stop();
      followed.delete(id);
    }
    for (const id of ids) if (!followed.has(id)) followed.set(id, follow(id));
  };
}

/** @param {Season["series"] & { underWay: boolean }} series */
function banner({ title, repeat, season, currentId, underWay }) {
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
      underWay ? "Go to the cup" : repeat ? "Go to the next cup" : "See the last cup",
    ),
  );
}

/** @param {Season["series"]} series */
function seasonChooser({ id, season, seasonCount }) {
  /** @type {[string, string][]} */
  const seasons = Array.from({ length: seasonCount }, (_, i) => [String(i + 1), `Season ${i + 1}`]);
  return select("Season", seasons, String(season), (n) => navigate(`/series/${id}/season?season=${n}`));
}

/** @param {Season["cups"][number]} cup */
function describeEdition({ id, number, state, startsAt, entrantCount, winners }) {
  const won = winners.length > 0 && `won by ${winners.map(({ name }) => name).join(" and ")}`;
  const field = entrantCount > 0 && plural(entrantCount, "racer");
  const details = [startsAt && capitalise(formatWhen(startsAt)), won || field].filter(Boolean).join(" · ");
  return { key: id, title: `No. ${number}`, details, badge: BADGES[state] };
}
