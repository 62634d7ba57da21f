import { currentPath, withRoot } from "../state/site.js";
import { onIdentity, whoAmI } from "./identity.js";

/** Points the header's Profile link at the player's own page, once there is one. */
export function startNav() {
  const profile = document.querySelector('.site-nav [href$="/recover"]');
  onIdentity((player) => {
    profile?.setAttribute("href", withRoot(player ? `/players/${player.id}` : "/recover"));
    markCurrentLink();
  });
  // Until this is known the link leads to a page that suits anyone.
  whoAmI().catch(() => {});
}

export function markCurrentLink() {
  for (const link of document.querySelectorAll(".site-header a:not(.brand)")) {
    const current = `${withRoot(currentPath())}/`.startsWith(`${link.getAttribute("href")}/`);
    link.ariaCurrent = current ? "page" : null;
  }
}
