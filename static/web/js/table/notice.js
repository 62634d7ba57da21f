/** @import { IconName } from "../icons.js" */
/** @import { Run } from "./run.js" */
import { rankName } from "../cards/names.js";

/**
 * @typedef {object} Notice What the line under the cards says.
 * @property {"rule" | "warn" | "dead-end" | "advice" | "frozen"} tone
 * @property {IconName} icon
 * @property {string} title
 * @property {string} text
 */

/**
 * What a racer most needs to know about their position, or else the pairing rule.
 * @param {Run} run
 * @param {number} now
 * @returns {Notice}
 */
export function noticeOf(run, now) {
  const advice = adviceOf(run, markedCards);
  if (run.frozen) {
    const title = `Frozen ${Math.ceil((run.frozenUntil - now) / 1000)} s`;
    return { tone: "frozen", icon: "freeze", title, text: advice };
  }
  if (run.asking) return { tone: "advice", icon: "clock", title: "", text: "Working it out…" };
  if (run.deadEnd) {
    return {
      tone: "dead-end",
      icon: "warning",
      title: "Dead end",
      text: "No pair is open. Undo, restart or take a rescue.",
    };
  }
  if (advice) return { tone: "advice", icon: run.hint ? "hint" : "rescue", title: "", text: advice };
  return { tone: "rule", icon: "info", title: "", text: run.rules.summary };
}

/** Cards that are marked on the table need only their ranks, which keeps a notice to two lines on a phone. */
function markedCards(/** @type {string[]} */ cards) {
  const ranks = [...new Set(cards.map(rankName))];
  return `marked ${ranks.join(" and ")}${ranks.length < cards.length ? "s" : ""}`;
}

/**
 * The answer to the hint or rescue just taken, if one was.
 * @param {Run} run
 * @param {(cards: string[]) => string} name
 */
export function adviceOf({ hint, rescued }, name) {
  if (rescued) return `Pairing the ${name(rescued.mistake.cards)} lost the deal.`;
  if (!hint) return "";
  return hint.winnable ? `Pair the ${name(hint.cards)}.` : "This position is lost. Undo or restart.";
}

/**
 * Why cards do not go together.
 * @param {string[]} cards in the order they were picked
 * @param {Run["rules"]} rules
 * @returns {Notice}
 */
export function mismatchOf(cards, { matches, advice }) {
  const ranksOf = (/** @type {string[]} */ set) => String(set.map((card) => card[0]).sort());
  const bySuit = matches.some((match) => ranksOf(match) === ranksOf(cards));
  const fault = bySuit ? "Not in these suits." : `${cards.map(rankName).join(" and ")} are not a pair.`;
  return {
    tone: "warn",
    icon: "close",
    title: "",
    text: `${fault} ${advice[cards[0][0]] ?? ""}`,
  };
}
