// A daily result that says how the run went and nothing about the cards.
/** @import { LoggedMove, Standing } from "../net/types.js" */

import { outcome } from "../results/verdict.js";
import { SITE_NAME } from "../state/site.js";
import { formatDay } from "../text/dates.js";
import { formatCount, ordinal, plural } from "../text/format.js";

const DECK = 52;
const CARDS_A_STRETCH = 4;
const SQUARES = { clean: "🟩", retraced: "🟨", unreached: "⬜" };

/** @typedef {keyof typeof SQUARES} Stretch */

/**
 * The run in stretches of four cards: played once, played again after going back, or never finished.
 * @param {Pick<LoggedMove, "left">[]} moves
 * @returns {Stretch[]}
 */
export function stretchesOf(moves) {
  const retraced = new Set();
  let cleared = 0;
  let furthest = 0;
  for (const { left } of moves) {
    for (let card = DECK - left; card < cleared; card++) retraced.add(Math.floor(card / CARDS_A_STRETCH));
    cleared = DECK - left;
    furthest = Math.max(furthest, cleared);
  }
  return Array.from({ length: DECK / CARDS_A_STRETCH }, (_, i) => {
    if (furthest < (i + 1) * CARDS_A_STRETCH) return "unreached";
    return retraced.has(i) ? "retraced" : "clean";
  });
}

/** @param {{ rank: number, size: number }} position */
export function formatRank({ rank, size }) {
  return `${ordinal(rank)} of ${formatCount(size)}`;
}

/**
 * @param {object} result
 * @param {string} result.game
 * @param {string} result.gameName
 * @param {string} result.day
 * @param {Standing} result.standing
 * @param {Stretch[]} result.stretches
 * @param {{ rank: number, size: number } | null} result.position
 * @param {string} result.url
 */
export function shareText({ game, gameName, day, standing, stretches, position, url }) {
  const cleared = standing.timeMs !== null;
  const facts = [
    outcome(standing, game),
    plural(standing.moves, "move"),
    position ? formatRank(position) : cleared && standing.unranked && "unranked",
  ];
  return [
    `${SITE_NAME} daily · ${gameName} · ${formatDay(day)}`,
    stretches.map((stretch) => SQUARES[stretch]).join(""),
    facts.filter(Boolean).join(" · "),
    url,
  ]
    .filter(Boolean)
    .join("\n");
}
