// What each kind of game for one adds to its results.
/** @import { Child } from "../ui/dom.js" */
/** @import { Figure } from "../results/figures.js" */
/** @import { Result, Standing, Visit } from "../net/types.js" */

import { dailyPath } from "../app/paths.js";
import { createGlimpse } from "../boards/glimpse.js";
import { createCountdown } from "../daily/countdown.js";
import { createShare } from "../daily/share.js";
import { formatRank } from "../daily/summary.js";
import { outcome } from "../results/verdict.js";
import { enterSolo } from "../start/enter.js";
import { findUnfinished } from "../start/unfinished.js";
import { setPref } from "../state/prefs.js";
import { formatDay, nextMidnight } from "../text/dates.js";
import { DIFFICULTIES, findGame } from "../text/describe.js";
import { button, select } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { gameSelect } from "../ui/game-picker.js";
import { icon } from "../ui/icons.js";
import { avatar } from "../ui/people.js";
import { singleTap } from "../ui/single-tap.js";
import { tell } from "../ui/tell.js";
import { cupEnding } from "./cup-ending.js";

/** @typedef {Visit & { result: Result, run: Standing, closed: boolean }} Scene */

/**
 * @typedef {object} Ending
 * @property {Child[]} actions
 * @property {Child} [news] Under the headline.
 * @property {Figure} [figure] In place of the score.
 * @property {Child} [picture] Above the figures.
 * @property {HTMLElement} [board]
 * @property {HTMLElement} [panel] Across the page, under the results.
 * @property {() => void} [destroy]
 */

/** @type {Record<string, (scene: Scene) => Ending>} */
export const ENDINGS = { solo, daily, ghost, practice, cup: cupEnding };

/** @param {Scene} scene */
function solo({ session, games, result }) {
  const { game, difficulty } = result;
  /** @type {{ game: string, difficulty: string }} */
  const terms = { game, difficulty: session.room?.difficulty ?? "medium" };
  const level = difficulty ?? terms.difficulty;
  const asBefore = JSON.stringify(terms);

  async function playAgain() {
    if (findGame(terms.game).main) setPref("game", terms.game);
    setPref("soloDifficulty", terms.difficulty);
    // This room deals again soonest, but another game may have been begun since its results.
    const here = JSON.stringify(terms) === asBefore && !(await findUnfinished(terms).catch(() => true));
    if (here) tell(session, { type: "ready", ready: true });
    else enterSolo(again, { ...terms, fresh: true });
  }

  /** @type {HTMLElement} */
  const again = button("primary large", singleTap(playAgain), icon("restart"), "Play again");
  const news = h("p", { class: "badge brass solo-best", role: "status" });
  const board = createGlimpse(
    { game, board: "fastest", difficulty: level },
    {
      tag: "h2",
      title: `Fastest on ${level}`,
      me: session.me,
      onPage({ pinned, size }) {
        if (pinned?.raceId !== result.raceId) return fill(news);
        const text = `Personal best · ${formatRank({ rank: pinned.rank, size })}`;
        if (news.textContent !== text) fill(news, icon("trophy"), text);
      },
    },
  );
  const choices = h(
    "div",
    { class: "solo-terms" },
    gameSelect("Game", games, terms.game, (id) => Object.assign(terms, { game: id })),
    select("Difficulty", DIFFICULTIES, terms.difficulty, (chosen) =>
      Object.assign(terms, { difficulty: chosen }),
    ),
  );
  return { actions: [again, choices], news, board: board.element, destroy: board.destroy };
}

/**
 * @param {Scene} scene
 * @returns {Ending}
 */
function daily({ session, result, run }) {
  const day = /** @type {string} */ (result.day);
  const share = createShare({
    game: findGame(result.game),
    day,
    raceId: result.raceId,
    standing: run,
  });
  const board = createGlimpse(
    { game: result.game, board: "daily", day },
    { tag: "h2", title: formatDay(day), me: session.me, onPage: share.onPage },
  );
  const next = h("a", { class: "button", href: dailyPath(result.game) }, "All dailies");
  const countdown = createCountdown({ nextAt: nextMidnight(day), now: session.now() }, () => {
    countdown.element.remove();
    fill(next, "Play the new deal");
  });
  return {
    actions: [share.button, next],
    news: countdown.element,
    figure: ["Rank", share.rank],
    picture: share.strip,
    board: board.element,
    destroy() {
      board.destroy();
      countdown.destroy();
    },
  };
}

/** @param {Scene} scene */
function ghost({ session, result, run, closed }) {
  const rival = result.ghost;
  if (!rival) return { actions: [tryAgain(session)] };
  /** @type {(face: Element, name: string, time: string) => HTMLElement} */
  const side = (face, name, time) =>
    h("li", null, face, h("bdi", { class: "clip" }, name), h("b", null, time));
  const picture = h(
    "ul",
    { class: "solo-duel", "aria-label": "You and the ghost" },
    side(avatar(run), "You", outcome(run, result.game)),
    side(
      h("span", { class: "solo-ghost" }, icon("ghost")),
      rival.playerId === run.playerId ? "Your ghost" : rival.name,
      outcome(rival, result.game),
    ),
  );
  const href = `/challenge/${rival.raceId}/${rival.playerId}`;
  return {
    actions: [tryAgain(session), !closed && h("a", { class: "button", href }, "Who else tried")],
    picture,
  };
}

/** @param {Scene} scene */
function practice({ session }) {
  // The room does not say which review it came from, but the tab's history does.
  const back =
    history.length > 1
      ? button("", () => history.back(), icon("back"), "Back")
      : h("a", { class: "button", href: "/" }, icon("back"), "Back");
  return { actions: [tryAgain(session), back] };
}

/** @param {Scene["session"]} session */
function tryAgain(session) {
  return button(
    "primary large",
    singleTap(() => tell(session, { type: "ready", ready: true })),
    icon("restart"),
    "Try again",
  );
}
