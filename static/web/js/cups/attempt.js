/** @import { CupFeed } from "./feed.js" */
/** @import { Round } from "./types.js" */
import { enterRoom } from "../start/enter.js";
import { guideNewcomer } from "../start/newcomer.js";
import { confirmDialog } from "../ui/dialog.js";
import { attemptTerms } from "./progress.js";

/**
 * Begins an any-time round. A newcomer is taught its game, and everyone is told that there is one attempt.
 * @param {HTMLElement} holder Of the pressed button, which may itself be redrawn meanwhile.
 * @param {CupFeed} feed
 * @param {Round} round
 * @param {() => Promise<boolean>} enter Enters the player if need be. False calls it off.
 */
export function playRound(holder, feed, { number, game }, enter) {
  return enterRoom(holder, `${feed.path}/rounds/${number}/attempt`, {}, async () => {
    if (!(await guideNewcomer(game))) return false;
    const title = feed.cup.duel ? "Start your run?" : `Start round ${number}?`;
    const body = attemptTerms(feed.cup, feed.now());
    return (await confirmDialog({ title, body, confirm: "Start", cancel: "Not now" })) && enter();
  });
}
