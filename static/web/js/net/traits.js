/** @import { Mode } from "./types.js" */

/**
 * What sets each kind of room apart. Pages ask for a trait, so that a new mode is a new row here.
 * @type {Record<Mode, { solo: boolean, oneAttempt?: boolean }>}
 */
const TRAITS = {
  race: { solo: false },
  solo: { solo: true },
  daily: { solo: true, oneAttempt: true },
  cup: { solo: true, oneAttempt: true },
  ghost: { solo: true },
  practice: { solo: true },
};

/**
 * Whether rooms of a mode are for one player, with no lobby, chat or rivals. A mode from a newer server is not.
 * @param {Mode} mode
 */
export const isSolo = (mode) => TRAITS[mode]?.solo ?? false;

/**
 * Whether a mode's deal is sealed, and gives each player one attempt.
 * @param {Mode} mode
 */
export const isOneAttempt = (mode) => TRAITS[mode]?.oneAttempt ?? false;
