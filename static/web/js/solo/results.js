/** @import { Result, View, Visit } from "../net/types.js" */

import { homePath } from "../app/paths.js";
import { createChart } from "../results/chart.js";
import { figures, runFigures, unrankedNote } from "../results/figures.js";
import { lateMovesNote } from "../results/late-moves.js";
import { raceLinks } from "../results/links.js";
import { withCurrentNames } from "../results/names.js";
import { outcome } from "../results/verdict.js";
import { findGame, MODE_NAMES, roundName } from "../text/describe.js";
import { capitalise } from "../text/format.js";
import { announce } from "../ui/announce.js";
import { h } from "../ui/dom.js";
import { isClosedToOthers } from "./closed.js";
import { ENDINGS } from "./endings.js";
import { soloVerdict } from "./verdict.js";

/**
 * The end of a game for one. The session must hold a result.
 * @param {Visit} visit
 * @returns {Promise<View>}
 */
export async function createSoloResults(visit) {
  const { session } = visit;
  const result = withCurrentNames(/** @type {Result} */ (session.result), session.room);
  const { mode, difficulty, ghost, dealCode } = result;
  const cup = session.room?.cup;
  // A rerun of a cup's round is told that it is one only while the round is sealed.
  const closed = Boolean(session.room?.race?.cup) || (await isClosedToOthers(result, session.now()));
  const [run] = result.standings;
  const own = run.playerId === session.me && !session.watching;
  const { headline, detail, won } = own
    ? soloVerdict(result, run)
    : { headline: `${run.name}’s game`, detail: "", won: false };
  announce(`${headline} ${outcome(run, result.game)}. ${detail}`);

  const ending = own
    ? ENDINGS[mode]({ ...visit, result, run, closed })
    : {
        actions: [
          h("a", { class: "button primary large", href: homePath(findGame(result.game)) }, "Find a race"),
        ],
      };
  const chart = mode === "practice" ? null : createChart(session, result.raceId);
  const [time, moves, score] = runFigures(run, result.game);
  const shown = ending.figure
    ? [time, ending.figure, moves]
    : mode === "practice"
      ? [time, moves]
      : [time, moves, score];
  const kind = [
    findGame(result.game).name,
    cup ? cup.title : MODE_NAMES[mode],
    cup && cup.rounds > 1 && roundName(cup),
    mode === "solo" && difficulty && capitalise(difficulty),
  ];

  const finale = h(
    "section",
    { class: "solo-finale felt on-felt", "aria-label": "Results", "data-won": won },
    h(
      "div",
      { class: "solo-words" },
      h("p", { class: "solo-kind" }, kind.filter(Boolean).join(" · ")),
      h("h1", null, headline),
      detail && h("p", null, detail),
      own && lateMovesNote(result, session.me),
      ending.news,
      mode === "solo" && h("p", { class: "soft" }, "Deal ", h("code", null, dealCode)),
    ),
    h("div", { class: "solo-run" }, ending.picture, !(own && ghost) && figures(shown), unrankedNote(run)),
    h("div", { class: "solo-actions" }, ...ending.actions),
    raceLinks(result, session.me, closed),
  );
  const floor = h(
    "div",
    { class: "solo-floor" },
    ending.board && h("section", { class: "panel" }, ending.board),
    chart?.element,
  );

  return {
    element: h("div", { class: "page stack solo" }, finale, ending.panel, floor),
    destroy() {
      ending.destroy?.();
      chart?.destroy();
    },
  };
}
