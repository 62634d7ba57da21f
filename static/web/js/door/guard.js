// Only a private site loads this. The server does the shutting out; this shows the way in.
/** @import { View } from "../net/types.js" */

import { replaceAddress } from "../app/history.js";
import { join, whoAmI } from "../app/identity.js";
import { navigate } from "../app/router.js";
import { apiEvents, codeOf, explain } from "../net/api.js";
import { currentPath } from "../state/site.js";
import { toast } from "../ui/toast.js";
import { bannedPage, doorPage } from "./pages.js";

const OPEN_PAGES = /^\/(screen\/[^/]+|recover|about)\/?$/;

/** Whether the page on show is one that needs a player. */
let inside = false;

// Someone who is signed out, deleted or banned meets the door at once, and not a page of failed requests.
apiEvents.on("signedOut", async () => {
  const me = await whoAmI().catch(() => null);
  if (inside && me && (!me.player || me.banned)) openAgain();
});

/**
 * Lets in a player, or a stranger whose link has an invite.
 * @param {string} path
 * @returns {Promise<View | null>} What to show in place of the page, if anything.
 */
export async function guard(path) {
  inside = false;
  if (OPEN_PAGES.test(path)) return null;
  const { hash } = location;
  const me = await whoAmI();
  if (me.banned) return bannedPage(openAgain);
  // The page of the operator's link makes the player itself.
  if (!me.player && path === "/admin" && hash.startsWith("#code=")) return null;

  const invited = hash.startsWith("#join=");
  if (!me.player && !invited) return doorPage(enter);
  const refusal = me.player ? "" : await useInvite(hash);
  // The address bar is seen over shoulders and on streams.
  if (invited && location.hash === hash) replaceAddress(currentPath() + location.search);
  if (refusal) return doorPage(enter, refusal);
  inside = true;
  return null;
}

/**
 * @param {string} invite
 * @returns {Promise<string>} Why it does not admit, or "". Any other failure is thrown, for the router to try again.
 */
async function useInvite(invite) {
  try {
    await admit(invite);
    return "";
  } catch (error) {
    if (codeOf(error) !== "forbidden") throw error;
    return explain(error);
  }
}

/** @param {string} joinCode */
async function admit(joinCode) {
  const { name } = await join(joinCode);
  toast(`Welcome in, ${name}`);
}

/** @param {string} joinCode */
async function enter(joinCode) {
  await admit(joinCode);
  openAgain();
}

function openAgain() {
  navigate(currentPath() + location.search, { replace: true });
}
