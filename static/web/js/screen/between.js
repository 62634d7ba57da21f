// The scenes between races. Each is a list beside a panel.

/** @import { Feed } from "./feed.js" */
/** @import { Invite, Line, Scene, SceneView, ScreenCup } from "./types.js" */

import { examples } from "../cards/examples.js";
import { isRemoved } from "../net/standings.js";
import { podiumOf } from "../results/podium.js";
import { verdict } from "../results/verdict.js";
import { IS_PRIVATE } from "../state/site.js";
import { formatCountdown } from "../text/countdown.js";
import { findGame, seated } from "../text/describe.js";
import { h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { syncList } from "../ui/list.js";
import { TAG } from "../ui/people.js";
import { finaleOf } from "./finale.js";
import { peopleOf, resultListing, tableListing } from "./listings.js";
import { listingTables, peopleList } from "./lists.js";
import { inviteVerb, nextOf } from "./words.js";

/** @typedef {{ key: string, data: unknown, draw(): HTMLElement }} Part It is drawn again when its data changes. */

/**
 * @param {Feed} feed
 * @param {Scene} scene
 * @returns {SceneView}
 */
export function createBetween(feed, scene) {
  const main = h("div", { class: "wall-main" });
  const side = h("div", { class: "wall-side" });
  const timer = h("b", { role: "timer" });
  /** @type {number | null} */
  let startsAt = null;

  function update() {
    const { subject } = feed;
    const { room, result, cup } = subject;
    const { invite } = feed.view.screen;
    const company = room ? seated(room) : [];
    const listing = scene === "results" && result ? resultListing(result, subject) : tableListing(subject);
    /** @type {(Part | false | null)[]} */
    const panels = [];

    /** @type {(headline: string, detail: string, lines: Line[]) => Part} */
    const podium = (headline, detail, lines) =>
      part("podium", [headline, detail, lines.filter(({ place }) => place <= 3)], () =>
        h(
          "section",
          { class: "wall-podium" },
          scene === "podium" && icon("trophy"),
          h("h2", null, headline),
          h("p", null, detail),
          podiumOf(lines.map(untagged), company, ({ value }) => value),
        ),
      );
    const teams = cup && cup.teams.length > 0 && part("teams", cup.teams, () => teamsPanel(cup));

    if (scene === "results" && result) {
      const { headline, detail } = verdict(result, null);
      const raced = listing.lines.filter(
        (_, i) => !result.standings[i].absent && !isRemoved(result.standings[i]),
      );
      panels.push(podium(headline, detail, raced));
    } else if (scene === "podium") {
      const { headline, detail, lines } = finaleOf(subject);
      panels.push(podium(headline, detail, lines), teams);
    } else {
      const { lead, game, wait, at } = nextOf(subject);
      const crowded = Boolean(invite || (scene === "table" && teams));
      startsAt = at;
      timer.hidden = at === null;
      panels.push(
        part("next", [lead, game, crowded], () => nextPanel(lead, game, !crowded)),
        part("wait", wait, () => h("p", { class: "wall-wait" }, h("span", null, wait), " ", timer)),
        scene === "table" && teams,
        invite && part("invite", [invite, inviteVerb(subject)], () => invitePanel(feed, invite)),
      );
    }

    const people = peopleOf(subject);
    show(main, [
      scene === "lobby"
        ? part("list", people, () => peopleList(people, company))
        : part("list", listing, () => listingTables(listing, company)),
    ]);
    show(side, panels);
    tick();
  }

  function tick() {
    if (startsAt !== null) setText(timer, formatCountdown(startsAt - feed.now()));
  }

  return { element: h("div", { class: "wall-between" }, side, main), update, tick, destroy() {} };
}

/**
 * The podium tells namesakes apart for itself.
 * @param {Line} line
 */
const untagged = (line) => ({ ...line, name: line.name.replace(TAG, "") });

/** @type {(key: string, data: unknown, draw: () => HTMLElement) => Part} */
const part = (key, data, draw) => ({ key, data, draw });

/**
 * @param {HTMLElement} parent
 * @param {(Part | false | null)[]} parts
 */
function show(parent, parts) {
  syncList(
    parent,
    parts.flatMap((each) => each || []),
    ({ draw }) => draw(),
  );
}

/**
 * @param {string} lead
 * @param {string | null} game
 * @param {boolean} illustrated
 */
function nextPanel(lead, game, illustrated) {
  return h(
    "section",
    { class: "wall-next" },
    h("p", { class: "wall-eyebrow" }, lead),
    game && [
      h("h2", null, findGame(game).name),
      h("p", null, findGame(game).summary),
      illustrated && examples(game),
    ],
  );
}

/** @param {ScreenCup} cup */
function teamsPanel({ teams }) {
  return h(
    "ol",
    { class: "wall-teams", "aria-label": "Teams" },
    teams.map(({ place, name, points }) =>
      h(
        "li",
        { "data-place": place },
        h("span", null, place),
        h("bdi", { class: "clip" }, name),
        h("b", null, points.toFixed(1)),
      ),
    ),
  );
}

/**
 * @param {Feed} feed
 * @param {Invite} invite
 */
function invitePanel({ host, view, subject }, { code }) {
  return h(
    "section",
    { class: "wall-invite", "aria-label": "Join" },
    h("img", { src: `/api/v1/screens/${view.screen.id}/qr.svg`, alt: "QR code of the invite link" }),
    h(
      "p",
      null,
      h("b", null, `Scan to ${inviteVerb(subject)}`),
      code && [
        h("span", null, `or${IS_PRIVATE ? ", if you have joined," : ""} type this code at`),
        h("bdi", null, host),
        h("code", null, code),
      ],
    ),
  );
}
