/** @import { View, Visit } from "../net/types.js" */

import { examples } from "../cards/examples.js";
import { replayGuide } from "../start/newcomer.js";
import { findGame, isRunning, raceTerms, roundName } from "../text/describe.js";
import { formatLimit } from "../text/format.js";
import { dealNote } from "../ui/deal-note.js";
import { h } from "../ui/dom.js";
import { syncList } from "../ui/list.js";

const USUAL_WINDOW_S = 60;

/**
 * The game to be played next: its rule, and the terms of the race.
 * @param {Visit} visit
 * @param {string} [lead] Put before the game's name.
 * @returns {View}
 */
export function createNextRace({ session }, lead = "") {
  const element = h("div");

  function draw() {
    // The lobby lingers for a moment into a countdown, when there is no next race to describe.
    if (!session.room || (isRunning(session.room) && element.firstChild)) return;
    const { game, timeLimitS, firstTo, dealCode, dealWinnable, finishWindowS, hostStarts, cup } =
      session.room;
    const usualWindow = finishWindowS === Math.min(USUAL_WINDOW_S, timeLimitS ?? 0);
    const { deal, stakes } = raceTerms(session.room);
    const terms = [
      cup?.nextRound && roundName(cup, cup.nextRound),
      !dealCode && deal,
      timeLimitS && formatLimit(timeLimitS),
      finishWindowS && !usualWindow && `${formatLimit(finishWindowS)} to finish after the first clear`,
      stakes,
      hostStarts && "Host starts",
      firstTo > 0 && `First to ${firstTo}`,
    ];
    syncList(element, [{ key: "race", game, terms, dealCode, dealWinnable }], () => {
      const { name, summary, main } = findGame(game);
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
          dealCode &&
            dealNote(["Deal ", h("code", null, dealCode)], dealWinnable, " A named deal is unranked."),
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
