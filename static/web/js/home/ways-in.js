/** @import { Room } from "../net/types.js" */
import { enterRoom, enterSolo } from "../app/enter.js";
import { guideNewcomer } from "../app/newcomer.js";
import { getPref, setPref } from "../state/prefs.js";

/** @typedef {ReturnType<typeof createWaysIn>} WaysIn */

/**
 * What the home page's buttons do, for whichever game they stand beside.
 * @param {() => Promise<void>} saveName
 * @param {Room[]} unfinished
 */
export function createWaysIn(saveName, unfinished) {
  let levelChosen = false;

  /**
   * @param {HTMLElement} pressed
   * @param {"/quick-match" | "/rooms" | "/solo"} path
   * @param {{ game: string, difficulty?: string }} terms
   */
  function enter(pressed, path, terms) {
    return enterRoom(pressed, path, terms, async () => {
      await saveName();
      // A host wants the invite first, and the lobby shows the rule.
      if (path !== "/rooms") await guideNewcomer(terms.game);
    });
  }

  return {
    /** @type {(pressed: HTMLElement, game: string) => unknown} */
    quickMatch: (pressed, game) => enter(pressed, "/quick-match", { game }),

    /** @type {(pressed: HTMLElement, game: string) => unknown} */
    friends: (pressed, game) => enter(pressed, "/rooms", { game }),

    /**
     * Resumes an unfinished game, unless the player has just asked for another difficulty.
     * @param {HTMLElement} pressed
     * @param {string} game
     */
    solo(pressed, game) {
      const difficulty = getPref("soloDifficulty");
      const begun = unfinished.find((room) => room.mode === "solo" && room.game === game);
      if (levelChosen && begun && begun.difficulty !== difficulty)
        enterSolo(pressed, { game, difficulty, fresh: true });
      else enter(pressed, "/solo", { game, difficulty });
    },

    /** @param {string} difficulty */
    chooseLevel(difficulty) {
      levelChosen = true;
      setPref("soloDifficulty", difficulty);
    },
  };
}
