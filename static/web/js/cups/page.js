/** @import { View } from "../net/types.js" */
/** @import { Cup, CupAnswer } from "./types.js" */
import { createNameField } from "../account/name-field.js";
import { whoAmI } from "../app/identity.js";
import { setTitle } from "../app/router.js";
import { api, codeOf, explain, loadGames } from "../net/api.js";
import { findGame } from "../text/describe.js";
import { capitalise, formatLimit, plural } from "../text/format.js";
import { h, setText } from "../ui/dom.js";
import { syncList } from "../ui/list.js";
import { notice } from "../ui/notice.js";
import { createActions } from "./actions.js";
import { callToRoom } from "./call.js";
import { enterCup } from "./entry.js";
import { CupFeed, paged } from "./feed.js";
import { createField } from "./field.js";
import { moderatorSwitch } from "./moderate.js";
import { currentCursor } from "./pager.js";
import { createRounds } from "./rounds.js";
import { createSeasonPanel } from "./season.js";
import { createStage } from "./stage.js";
import { kindOf, titleOf } from "./summary.js";
import { MANY_ROUNDS } from "./table.js";
import { createTeams } from "./teams.js";
import { createTools } from "./tools.js";

/**
 * The first page of a cup's table.
 * @param {string} id
 * @returns {Promise<CupAnswer | null>}
 */
export function findCup(id) {
  return api("GET", paged(`/cups/${id}`, "")).catch((error) =>
    codeOf(error) === "not_found" ? null : Promise.reject(error),
  );
}

export function noSuchCup() {
  setTitle("No such cup");
  const make = h("a", { class: "button primary", href: "/cups/new" }, "Make a cup");
  return notice("trophy", "No such cup", "The link may be mistyped, or cut short.", make);
}

/**
 * @param {string} id
 * @returns {Promise<View>}
 */
export async function createPage(id) {
  const [first, me] = await Promise.all([findCup(id), whoAmI(), loadGames()]);
  if (!first) return noSuchCup();
  const feed = new CupFeed(first);
  const nameField = createNameField(me);

  async function enter() {
    await nameField.save();
    return feed.you.standing !== null || enterCup(feed);
  }

  const about = h("div", { class: "cup-about" });
  const stale = h("p", { class: "banner", role: "status" });
  const stage = createStage(feed);
  const actions = createActions(feed, enter);
  const rounds = createRounds(feed, enter);
  const tools = createTools(feed);
  const teams = createTeams();
  const field = createField(feed);
  const season = createSeasonPanel(feed);
  const floor = h("div", { class: "cup-floor" }, field.element, season.element);
  actions.element.append(nameField.element);

  function draw() {
    const { cup, you, error } = feed;
    setTitle(titleOf(cup));
    syncList(about, [aboutOf(cup)], drawAbout);
    setText(stale, error ? `${explain(error)} This page may be out of date.` : "");
    nameField.element.hidden = you.standing !== null || !cup.entriesOpen;
    floor.classList.toggle("wide", !cup.series || cup.rounds.length > MANY_ROUNDS);
    teams.update(feed.view);
    for (const part of [stage, actions, rounds, tools, field, season]) part.update();
  }

  feed.on("change", draw);
  draw();
  feed.follow(currentCursor());
  const stopCalling = callToRoom(feed);
  return {
    element: h(
      "div",
      { class: "page stack cup-page" },
      stale,
      h("header", { class: "cup-head felt on-felt" }, about, stage.element, actions.element, rounds.element),
      tools.element,
      teams.element,
      floor,
      me.moderator && moderatorSwitch(first.cup),
    ),
    destroy() {
      stopCalling();
      feed.close();
      nameField.destroy();
    },
  };
}

/** @param {Cup} cup */
function aboutOf(cup) {
  const { description, duel, organiser, rounds, timeLimitS, rated, repeat, series } = cup;
  const [{ game, difficulty }] = rounds;
  const rhythm = repeat && (repeat === "daily" ? "Every day" : "Every week");
  return {
    key: "about",
    title: titleOf(cup),
    description,
    kind: [kindOf(cup), rhythm, series && `No.\u00a0${series.number}`].filter(Boolean).join(" · "),
    organiser: duel ? null : organiser,
    terms: duel
      ? [findGame(game).name, capitalise(difficulty), formatLimit(timeLimitS)]
      : [`${plural(rounds.length, "round")} of ${formatLimit(timeLimitS)}`, ...(rated ? ["Rated"] : [])],
  };
}

/** @param {ReturnType<typeof aboutOf>} about */
function drawAbout({ title, description, kind, organiser, terms }) {
  const host = organiser && h("a", { href: `/players/${organiser.id}` }, h("bdi", null, organiser.name));
  return h(
    "div",
    null,
    h("p", { class: "cup-kind" }, kind),
    h("h1", { dir: "auto", translate: "no" }, title),
    h("p", { class: "soft" }, terms.join(" · "), host && [" · By ", host]),
    description && h("p", { class: "cup-description", dir: "auto" }, description),
  );
}
