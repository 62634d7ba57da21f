/** @import { Route } from "./app/router.js" */
// Imported here so that the live regions exist well before anything is said in them.
import "./ui/announce.js";
import { browserIsSupported, stylesArrived } from "./app/browser.js";
import { afterFirstView } from "./app/first-view.js";
import { lazy } from "./app/lazy.js";
import { provideNames } from "./app/names.js";
import { startNav } from "./app/nav.js";
import { startRouter } from "./app/router.js";
import { themeSwitch } from "./app/theme.js";
import { provideFriendDialogs } from "./friends/dialogs.js";
import { provideReportDialog } from "./report/open.js";
import * as room from "./room/page.js";
import { provideGuide } from "./start/newcomer.js";
import { HAS_ABOUT, IS_PRIVATE } from "./state/site.js";

// Each import() splits the bundle further, so the pages come in few parts.
const browse = lazy(() => import("./parts/browse.js"), "pages");
const study = lazy(() => import("./parts/study.js"), "pages", "study");
const cups = lazy(() => import("./parts/cups.js"), "podium", "pages", "cups");
const screen = lazy(() => import("./screen/page.js"), "podium", "screen");
const admin = lazy(() => import("./parts/admin.js"), "admin");
const door = lazy(() => import("./door/guard.js"));

function start() {
  document.querySelector(".site-header")?.append(themeSwitch());
  startNav();
  provideGuide(study);
  provideFriendDialogs(browse);
  provideReportDialog(browse);
  provideNames(browse);
  room.resumeHeldRoom();
  // A part that does not arrive is reported by the first page that needs it.
  afterFirstView()
    .then(browse)
    .then(
      ({ startBackground }) => startBackground(),
      () => {},
    );

  /** @type {Route[]} */
  const routes = [
    { path: /^\/$/, load: async () => (await browse()).home },
    { path: /^\/(r|watch)\/([^/]+)\/?$/, load: async () => room },
    { path: /^\/screen\/([^/]+)\/?$/, load: screen },
    { path: /^\/daily\/?$/, load: async () => (await browse()).daily },
    { path: /^\/leaderboards(?:\/([^/]+)\/([^/]+))?\/?$/, load: async () => (await browse()).boards },
    { path: /^\/players\/([^/]+)\/?$/, load: async () => (await browse()).profile },
    { path: /^\/friends\/?$/, load: async () => (await browse()).friends },
    { path: /^\/friends\/add\/([^/]+)\/?$/, load: async () => (await browse()).friendLink },
    { path: /^\/recover\/?$/, load: async () => (await browse()).recover },
    { path: /^\/cups\/?$/, load: async () => (await cups()).list },
    { path: /^\/cups\/(?:new|([^/]+)\/edit)\/?$/, load: async () => (await cups()).form },
    { path: /^\/cups\/([^/]+)\/?$/, load: async () => (await cups()).cup },
    { path: /^\/series\/([^/]+)\/season\/?$/, load: async () => (await cups()).season },
    { path: /^\/races\/([^/]+)\/?$/, load: async () => (await study()).review },
    { path: /^\/challenge\/([^/]+)\/([^/]+)\/?$/, load: async () => (await browse()).challenge },
    { path: /^\/how-to-play(?:\/([^/]+))?\/?$/, load: async () => (await study()).learn },
    ...(HAS_ABOUT ? [{ path: /^\/about\/?$/, load: async () => (await browse()).about }] : []),
    { path: /^\/admin(?:\/(players|bans|moderators|log))?\/?$/, load: async () => (await admin()).admin },
    { path: /^\/admin\/(players)\/([^/]+)\/?$/, load: async () => (await admin()).admin },
  ];
  startRouter(routes, IS_PRIVATE ? async (path) => (await door()).guard(path) : undefined);
}

// Otherwise boot.js finds the page empty, and says why.
if (browserIsSupported() && stylesArrived()) start();
