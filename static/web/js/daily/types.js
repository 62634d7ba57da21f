/** @import { Standing } from "../net/types.js" */

/** @typedef {{ roomCode: string, raceId: string, standing: Standing | null }} Attempt */
/** @typedef {{ day: string, nextAt: number, now: number, attempt: Attempt | null }} Daily */

export {};
