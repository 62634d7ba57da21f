/** @import { IconName } from "../icons.js" */
/** @import { View } from "../types.js" */
/** @import { Visit } from "./page.js" */
import { findGame, isRunning, raceTerms } from "../describe.js";
import { h } from "../dom.js";
import { examples } from "../examples.js";
import { formatLimit } from "../format.js";
import { icon } from "../icons.js";
import { syncList } from "../list.js";
import { replayGuide } from "../newcomer.js";

/** @type {Record<`${boolean | null}`, [IconName, string]>} By whether a named deal is winnable. */
const VERDICTS = {
  true: ["check", "can be cleared."],
  false: ["warning", "cannot be cleared, so whoever gets furthest wins."],
  null: ["help", "may have no solution: the solver could not tell."],
};

/**
 * The game to be played next: its rule, and the terms of the race.
 * @param {Visit} visit
 * @param {string} [lead] Put before the game's name.
 * @returns {View}
 */
export function createNextRace({ session, games }, lead = "") {
  const element = h("div");

  function draw() {
    // The lobby lingers for a moment into a countdown, when there is no next race to describe.
    if (!session.room || (isRunning(session.room) && element.firstChild)) return;
    const { game, timeLimitS, firstTo, dealCode, dealWinnable } = session.room;
    const { deal, stakes } = raceTerms(session.room);
    const terms = [
      !dealCode && deal,
      timeLimitS && formatLimit(timeLimitS),
      stakes,
      firstTo > 0 && `First to ${firstTo}`,
    ];
    syncList(element, [{ key: "race", game, terms, dealCode, dealWinnable }], () => {
      const { name, summary, main } = findGame(games, game);
      return h(
        "div",
        { class: "next-race" },
        h(
          "div",
          null,
          h("h2", null, lead + name),
          // One line is the whole of a main game, but not of one that a host may spring on the room.
          h("p", null, summary, " ", !main && learnButton(game)),
          h(
            "ul",
            { class: "terms", "aria-label": "Terms" },
            terms.map((term) => term && h("li", { class: "badge" }, term)),
          ),
          dealCode && namedDeal(dealCode, dealWinnable),
        ),
        examples(game),
      );
    });
  }

  draw();
  return { element, destroy: session.on("room", draw) };
}

/** @param {string} game */
function learnButton(game) {
  return h(
    "button",
    { type: "button", class: "learn-first", onclick: () => replayGuide(game) },
    "Show me how",
  );
}

/**
 * @param {string} code
 * @param {boolean | null} winnable
 */
function namedDeal(code, winnable) {
  const [symbol, verdict] = VERDICTS[`${winnable}`];
  return h(
    "p",
    { class: winnable === false ? "note warn" : "note" },
    icon(symbol),
    h("span", null, "Deal ", h("code", null, code), ` ${verdict} A named deal is unranked.`),
  );
}
