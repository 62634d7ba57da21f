// Imported here so that the live regions exist well before anything is said in them.
import "./announce.js";
import { startRouter } from "./router.js";
import { themeSwitch } from "./theme.js";

document.querySelector(".site-header")?.append(themeSwitch());

startRouter([
  { path: /^\/$/, load: () => import("./home/page.js") },
  { path: /^\/(r|watch)\/([^/]+)\/?$/, load: () => import("./room/page.js") },
]);
