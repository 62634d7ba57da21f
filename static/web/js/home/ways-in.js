import { enterRoom, enterSolo } from "../start/enter.js";
import { joinListed, playNow } from "../start/public.js";
import { getPref } from "../state/prefs.js";

/** @typedef {ReturnType<typeof createWaysIn>} WaysIn */

/**
 * What the home page's buttons do, for whichever game they stand beside.
 * @param {() => Promise<void>} saveName
 */
export function createWaysIn(saveName) {
  return {
    /** @type {(pressed: HTMLElement, game: string) => unknown} */
    quickMatch: (pressed, game) => playNow(pressed, game, saveName),

    /** @type {(pressed: HTMLElement, room: { code: string, game: string }) => unknown} */
    join: (pressed, room) => joinListed(pressed, room, saveName),

    /**
     * There is no guide, since a host wants the invite first and the lobby shows the rule.
     * @type {(pressed: HTMLElement, game: string) => unknown}
     */
    friends: (pressed, game) => enterRoom(pressed, "/rooms", { game }, saveName),

    /** @type {(pressed: HTMLElement, game: string) => unknown} */
    solo: (pressed, game) => enterSolo(pressed, { game, difficulty: getPref("soloDifficulty") }, saveName),
  };
}
