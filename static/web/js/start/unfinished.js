// A player has one unfinished game of each game and mode, and loses it only by saying so.
/** @import { Room } from "../net/types.js" */

import { whoAmI } from "../app/identity.js";
import { dealName, findGame } from "../text/describe.js";
import { confirmDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

/**
 * What a player asks for with `POST /solo`.
 * @typedef {object} SoloTerms
 * @property {string} game
 * @property {string} [difficulty]
 * @property {string} [dealCode]
 * @property {boolean} [fresh] A new deal, even if an unfinished one fits the other terms.
 * @property {{ raceId: string, playerId: string }} [ghost]
 * @property {{ raceId: string, playerId: string, seq: number }} [from]
 */

/** @type {Record<string, string>} */
export const NOUNS = { solo: "game", daily: "daily attempt", ghost: "ghost race", practice: "practice" };

/**
 * The player's unfinished game of the same game and mode as these terms. Another tab may have begun it.
 * @param {SoloTerms} terms
 */
export async function findUnfinished({ game, ghost, from }) {
  const mode = ghost ? "ghost" : from ? "practice" : "solo";
  const { unfinished } = await whoAmI();
  return unfinished.find((room) => room.mode === mode && room.game === game);
}

/**
 * Whether terms ask for something other than going on with an unfinished game.
 * @param {SoloTerms} terms
 * @param {Pick<Room, "mode" | "difficulty">} begun
 */
export function replaces({ fresh, dealCode, difficulty }, begun) {
  const otherLevel = difficulty !== undefined && difficulty !== begun.difficulty;
  return Boolean(fresh || dealCode || otherLevel || begun.mode !== "solo");
}

/**
 * Asks whether to give up an unfinished game for a new one, and offers to resume it instead.
 * @param {Room} room
 * @returns {Promise<boolean>}
 */
export function askToReplace({ code, mode, game, race }) {
  const detail = race?.ghost
    ? `against ${race.ghost.name}`
    : dealName(race?.difficulty ?? null).toLowerCase();
  return confirmDialog({
    title: `Give up your unfinished ${NOUNS[mode]}?`,
    body: `${findGame(game).name}, ${detail}. ${costOfGivingUp(mode)}`,
    confirm: "Give up",
    cancel: "Keep it",
    otherwise: h("a", { class: "button", href: `/r/${code}` }, "Resume it"),
  });
}

/** @param {Room["mode"]} mode */
export function costOfGivingUp(mode) {
  if (mode === "practice") return "Practice counts for nothing.";
  return `It will count as resigned${mode === "daily" ? ", and there is no second try" : ""}.`;
}
