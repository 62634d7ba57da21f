/** @import { View } from "../net/types.js" */

import { navigate, setTitle } from "../app/router.js";
import { api } from "../net/api.js";
import { currentPath } from "../state/site.js";
import { notice } from "../ui/notice.js";

const ASK_EVERY_MS = 4000;

/**
 * Stands in for a page about a race that is still being run, and gives way to it when the race ends.
 * @param {string} raceId
 * @returns {View}
 */
export function raceNotOver(raceId) {
  setTitle("Race under way");
  const { element } = notice(
    "clock",
    "This race is still on",
    "Its cards stay hidden until everyone has finished. This page opens by itself when they have.",
  );
  let open = true;
  const asking = setInterval(async () => {
    const over = await api("GET", `/races/${raceId}`).catch(() => null);
    if (over && open) navigate(currentPath() + location.search, { replace: true });
  }, ASK_EVERY_MS);
  return {
    element,
    destroy() {
      open = false;
      clearInterval(asking);
    },
  };
}

/** @param {"race" | "challenge"} what */
export function missing(what) {
  setTitle(`No such ${what}`);
  return notice(
    "help",
    `No such ${what}`,
    "The link may have been cut short, or the race may no longer be kept.",
  );
}
