// Imported here so that the live regions exist well before anything is said in them.
import "./ui/announce.js";
import { startNav } from "./app/nav.js";
import { startRouter } from "./app/router.js";
import { themeSwitch } from "./app/theme.js";

document.querySelector(".site-header")?.append(themeSwitch());
startNav();

startRouter([
  { path: /^\/$/, load: () => import("./home/page.js") },
  { path: /^\/(r|watch)\/([^/]+)\/?$/, load: () => import("./room/page.js") },
  { path: /^\/daily\/?$/, load: () => import("./daily/page.js") },
  { path: /^\/leaderboards(?:\/([^/]+)\/([^/]+))?\/?$/, load: () => import("./boards/page.js") },
  { path: /^\/players\/([^/]+)\/?$/, load: () => import("./profile/page.js") },
  { path: /^\/recover\/?$/, load: () => import("./profile/recover.js") },
  { path: /^\/races\/([^/]+)\/?$/, load: () => import("./review/page.js") },
  { path: /^\/challenge\/([^/]+)\/([^/]+)\/?$/, load: () => import("./challenge/page.js") },
  { path: /^\/how-to-play(?:\/([^/]+))?\/?$/, load: () => import("./learn/page.js") },
]);
