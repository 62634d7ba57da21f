// The one inline script. It runs before the first paint, and it runs even when no other file does: in a browser that
// is too old, or when an upgrade has left this page without its files.
import { browserIsSupported } from "./app/browser.js";
import { headStart } from "./net/http.js";
import { reloadOntoWholeVersion } from "./net/upgrade.js";
import { currentPath, IS_PRIVATE, SITE_NAME, storageKey } from "./state/site.js";

try {
  // state/prefs.js owns the key.
  document.documentElement.dataset.theme = JSON.parse(
    localStorage.getItem(storageKey("theme")) ?? '"system"',
  );
} catch {
  // Without storage the system's theme applies.
}

// What room/page.js asks before it opens its socket. A private site would refuse a stranger.
const room = /^\/(?:r|watch)\/(\w+)/.exec(currentPath())?.[1];
if (room && !IS_PRIVATE && browserIsSupported()) headStart(["/me", "/games", `/rooms/${room}`]);

addEventListener("load", () => {
  const started = document.querySelector("main > :not(noscript)");
  if (started) return;
  if (!browserIsSupported()) {
    say(
      `This browser is too old for ${SITE_NAME}`,
      "It needs iOS 16, Safari 16, Chrome 110, Samsung Internet 21 or Firefox 121, or anything newer. " +
        "Update this browser, or open the link in another.",
    );
    return;
  }
  say(
    "Still loading",
    `Part of ${SITE_NAME} did not arrive. It may be in the middle of an update. This page keeps trying; ` +
      "reload it if nothing changes.",
  );
  reloadOntoWholeVersion();
});

/**
 * @param {string} title
 * @param {string} body
 */
function say(title, body) {
  const notice = Object.assign(document.createElement("div"), { className: "notice" });
  notice.setAttribute("role", "alert");
  notice.append(
    Object.assign(document.createElement("h1"), { textContent: title }),
    Object.assign(document.createElement("p"), { textContent: body }),
  );
  document.querySelector("main")?.append(notice);
}
