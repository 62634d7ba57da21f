/** @import { IconName } from "../ui/icons.js" */
/** @import { Play } from "../net/types.js" */
/** @import { Run } from "./run.js" */
import { listOf, rankName } from "../cards/names.js";
import { hasDraw } from "../cards/position.js";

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
      text: `${whyStuck(run)} Undo, restart or take a rescue.`,
    };
  }
  if (advice) return { tone: "advice", icon: run.hint ? "hint" : "rescue", title: "", text: advice };
  return { tone: "rule", icon: "info", title: "", text: run.rules.summary };
}

/** @param {Run} run */
function whyStuck({ position, rules }) {
  const { piles, stock = [], waste = [], redeals } = position;
  if (hasDraw(rules) && (stock.length > 0 || (waste.length > 0 && redeals))) return "No draw can help.";
  return rules.shifts && piles.some((pile) => pile.length === 0) ? "No move can help." : "No pair is open.";
}

/** Cards that are marked on the table need only their ranks, which keeps a notice to two lines on a phone. */
function markedCards(/** @type {string[]} */ cards) {
  const ranks = [...new Set(cards.map(rankName))];
  return `marked ${listOf(ranks)}${ranks.length < cards.length ? "s" : ""}`;
}

/**
 * The answer to the hint or rescue just taken, if one was.
 * @param {Run} run
 * @param {(cards: string[]) => string} name
 */
export function adviceOf({ hint, rescued, position, rules }, name) {
  /** @type {(play: Play) => [order: string, deed: string]} */
  const words = ({ action, cards = [], to = 0 }) => {
    if (action === "draw") {
      if (rules.stockRule === "piles") return ["Deal the next row", "Dealing here"];
      return position.stock?.length ? ["Draw a card", "Drawing here"] : ["Redeal", "Redealing here"];
    }
    const what = `the ${name(cards)}${action === "shift" ? ` to pile ${to + 1}` : ""}`;
    if (action === "shift") return [`Move ${what}`, `Moving ${what}`];
    return cards.length === 2 ? [`Pair ${what}`, `Pairing ${what}`] : [`Take ${what}`, `Taking ${what}`];
  };
  if (rescued?.mistake) return `${words(rescued.mistake)[1]} lost the deal.`;
  if (rescued) return "Rescued. The play that lost the deal was not proved.";
  if (!hint) return "";
  if (hint.winnable) return `${words(hint)[0]}.`;
  return hint.winnable === null
    ? "The solver could not tell whether this position can be won."
    : "This position is lost. Undo or restart.";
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
  const paired = cards.length === 2 && !matches.some((match) => match.length > 2 && match.includes(cards[0]));
  const fault = bySuit
    ? "Not in these suits."
    : `${listOf(cards.map(rankName))} ${paired ? "are not a pair" : "do not go together"}.`;
  return {
    tone: "warn",
    icon: "close",
    title: "",
    text: `${fault} ${advice[cards[0][0]] ?? ""}`,
  };
}
