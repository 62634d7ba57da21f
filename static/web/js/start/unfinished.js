// A player has one unfinished game of each game and mode, and loses it only by saying so.
/** @import { Room } from "../net/types.js" */

import { whoAmI } from "../app/identity.js";
import { api } from "../net/api.js";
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

/** @type {Record<string, { noun: string, cost: string }>} */
const WORDS = {
  solo: { noun: "game", cost: "It will count as resigned." },
  daily: { noun: "daily", cost: "It will count as resigned, and there is no second try." },
  cup: { noun: "cup round", cost: "It will stand as it is, and there is no second try." },
  ghost: { noun: "ghost race", cost: "It will count as resigned." },
  practice: { noun: "practice", cost: "Practice counts for nothing." },
};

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
 * Asks whether to give up an unfinished game, and offers to resume it instead.
 * @param {Room} room
 * @returns {Promise<boolean>}
 */
export function askToGiveUp({ code, mode, game, race }) {
  const { noun, cost } = WORDS[mode];
  const detail = race?.ghost
    ? `against ${race.ghost.name}`
    : dealName(race?.difficulty ?? null).toLowerCase();
  return confirmDialog({
    title: `Give up your unfinished ${noun}?`,
    body: `${findGame(game).name}, ${detail}. ${cost}`,
    confirm: "Give up",
    cancel: "Keep it",
    otherwise: h("a", { class: "button", href: `/r/${code}` }, "Resume it"),
  });
}

/**
 * It names the race and not the room, in which another tab may have begun a new game.
 * @param {Room} room
 */
export function giveUp({ race }) {
  return api("DELETE", `/unfinished/${race?.id}`);
}
