// The pages that lead to a race, and those that keep the score.
import { startAlerts } from "../friends/alerts.js";
import { resumeAlerts } from "../quick/alerts.js";

export * as boards from "../boards/page.js";
export * as challenge from "../challenge/page.js";
export * as daily from "../daily/page.js";
export * as friendLink from "../friends/link-page.js";
export * as friends from "../friends/page.js";
export { openCupPicker, openFriendPicker } from "../friends/picker.js";
export { openPerson } from "../friends/relation.js";
export * as about from "../home/about.js";
export * as home from "../home/page.js";
export { followNames } from "../net/names.js";
export * as profile from "../profile/page.js";
export * as recover from "../profile/recover.js";
export { openReport } from "../report/dialog.js";

/** Starts what runs on every page. main.js calls it after the first view. */
export function startBackground() {
  startAlerts();
  resumeAlerts();
}
